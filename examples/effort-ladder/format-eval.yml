# Does more reasoning buy more right answers, and at what price? One model at four efforts.
# `format-eval run --dry-run` gives the most that it could cost. A run needs OPENAI_API_KEY.
version: 1
name: effort-ladder
headline: lenient  # The question is about answers, so a stray sentence should not count against a rung.
repeats: 5

models:
  - id: mini
    provider: openai-responses
    model: gpt-5.4-mini
    max_tokens: 8000  # Thinking counts too. The report says how many replies were cut off.
    price: {input: 1, output: 5}  # Per million tokens. These are round figures: put in your own.
    matrix:
      effort: [none, low, medium, high]

limits:
  max_cost: 5

tasks:
  - file: questions.csv
    prompt: "{{ question }} Reply with the number only."
    grader: number
    reference: "{{ answer }}"
