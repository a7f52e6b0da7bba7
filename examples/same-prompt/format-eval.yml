# One prompt, ten times, under two system prompts: how steady is the reply?
# The report gives how many repeats passed and how many distinct replies there were.
# MODEL_URL is an OpenAI-compatible server, as for ../quickstart/live.yml.
version: 1
name: same-prompt
headline: strict
repeats: 10

models:
  - id: smollm2
    provider: openai
    base_url: ${MODEL_URL}
    model: HuggingFaceTB/SmolLM2-360M-Instruct
    max_tokens: 40
    concurrency: 1
    params:
      temperature: 0.7
      generation_config: '{"do_sample": true}'  # Without this, `transformers serve` ignores temperature.
    matrix:
      system: [Be helpful., Reply with one word.]

tasks:
  - id: largest-planet
    prompt: Which planet of the solar system is the largest? Give only its name.
    grader: exact
    reference: Jupiter
    wrong: [Saturn, Earth, Neptune]
