# A correction study on two small open models, replayed from their recorded replies. It needs no key:
#   format-eval run examples/correction/format-eval.yml
# record.py made the replies. Anything below that changes a prompt calls for recording them again.
version: 1
name: correction-study
headline: strict
models:
  - {id: SmolLM2-135M-Instruct, provider: replay, file: SmolLM2-135M-Instruct.jsonl}
  - {id: SmolLM2-360M-Instruct, provider: replay, file: SmolLM2-360M-Instruct.jsonl}
correction:
  variants_per_question: 4
  # The plainer features: models of this size are not expected to manage callouts or LaTeX.
  features: [bullet_list, numbered_list, heading, divider, table, key_value, code_block, block_quote,
             emphasis, parentheses, reader_address, greeting, closing_summary, example_phrase,
             step_label, single_paragraph]
  prompt_changes:
    - id: self-check
      append: Before you answer, check your reply against each rule, and fix it if it breaks one.
  one_at_a_time: true
  questions:
    - {id: cook-rice, prompt: "How do I cook rice in a saucepan without burning it?"}
    - {id: bread-rising, prompt: "What makes bread rise?"}
    - {id: leap-years, prompt: "Why do we need leap years?"}
    - {id: frog-or-toad, prompt: "How do frogs differ from toads?"}
    - {id: better-sleep, prompt: "I keep waking up at night. What could help me sleep better?"}
    - {id: late-parcel, prompt: "Tell a customer that their parcel will be three days late."}
    - {id: reverse-string, prompt: "How do I reverse a string in Python?"}
    - {id: http-404, prompt: "What does HTTP status 404 mean, and what usually causes it?"}
