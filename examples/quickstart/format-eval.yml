# Needs no key and no network: the replies were recorded from two small models with live.yml's settings.
version: 1
name: quickstart
headline: strict
repeats: 3

models:
  - id: smollm2-135m-recorded
    provider: replay
    file: recorded/smollm2-135m.jsonl
    report_only: true  # Shown for comparison; the gate does not apply to it.
  - id: smollm2-360m-recorded
    provider: replay
    file: recorded/smollm2-360m.jsonl

tasks:
  - file: tasks.yml
    grader: "{{ grader }}"

gate:
  min_rate: 0.4  # Low enough for so small a model. Raise it to 0.5 to see the check fail.
