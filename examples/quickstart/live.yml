# The quickstart's tasks, put to the models themselves. MODEL_URL is an OpenAI-compatible server that has
# them, such as `transformers serve` at http://127.0.0.1:8000/v1.
version: 1
name: quickstart-live
headline: strict
repeats: 3
system: Give only the answer, with no explanation.

models:
  - &smollm2
    id: smollm2-135m
    model: HuggingFaceTB/SmolLM2-135M-Instruct
    report_only: true
    provider: openai
    base_url: ${MODEL_URL}
    max_tokens: 80
    concurrency: 1
    params:
      temperature: 0.7
      generation_config: '{"do_sample": true}'  # Without this, `transformers serve` ignores temperature.
  - <<: *smollm2
    id: smollm2-360m
    model: HuggingFaceTB/SmolLM2-360M-Instruct
    report_only: false

tasks:
  - file: tasks.yml
    grader: "{{ grader }}"

gate:
  min_rate: 0.2  # With room to spare: the replies are sampled, so each run differs.
