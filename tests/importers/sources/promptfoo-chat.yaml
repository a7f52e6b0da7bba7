prompts:
  - '[{"role": "system", "content": "Be brief."}, {"role": "user", "content": "{{question}}"}]'
  - "Answer this: {{question}}"
providers: [{id: openai:chat:chatty, label: Chatty model}]
evaluateOptions: {repeat: 2}
tests:
  - vars: {question: "What is the chemical symbol for gold?"}
    assert: [{type: assert-set, assert: [{type: equals, value: Au}]}]
  - vars: {question: "Count to fifty and give the last number."}
    assert: [{type: equals, value: "50"}]
  - vars: {question: "The server refuses this one."}
    assert: [{type: equals, value: "no"}]
  - vars: {question: "What is the capital of Japan?"}
    options: {transform: "output.slice(-6, -1)"}
    assert: [{type: equals, value: Tokyo}]
