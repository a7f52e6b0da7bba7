prompts: ["{{question}} Reply with the answer only."]
providers: [openai:chat:tidy, openai:chat:chatty]
tests:
  - description: gold
    vars: {question: "What is the chemical symbol for gold?"}
    assert: [{type: equals, value: Au}]
  - vars: {question: "What is the capital of Japan?", city: Tokyo}
    assert: [{type: equals, value: "{{city}}"}]
  - vars: {question: "What is the capital of Australia?"}
    assert: [{type: contains, value: Canberra}]
  - vars: {question: "What is 6 times 7?"}
    assert: [{type: contains, value: 42}]
  - vars: {question: "How many seats are in 125 rows of 100?"}
    assert: [{type: equals, value: "12500"}]
  - vars: {question: "Which is the largest planet?"}
    assert: [{type: icontains, value: jupiter}, {type: javascript, value: "output.length < 80"}]
  - vars: {question: "Ada is 36. Give her name and age as JSON."}
    assert: [{type: is-json}, {type: equals, value: {name: Ada, age: 36}}]
  - vars: {question: "Give any colour as JSON."}
    assert: [{type: is-json, value: {type: object, required: [colour]}}]
  - vars: {question: "Write the first day of 2030 in ISO form."}
    assert: [{type: regex, value: '^\d{4}-\d\d-\d\d$'}]
  - vars: {question: "Which city is the Big Apple?"}
    assert: [{type: contains-any, value: [New York, NYC]}]
  - vars: {question: "Write one line of a haiku."}
    assert: [{type: not-contains, value: Sure}]
