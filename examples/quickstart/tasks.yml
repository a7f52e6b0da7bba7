- id: gold-symbol
  prompt: What is the chemical symbol for gold? Two letters only.
  grader: exact
  reference: Au
  wrong: [Ag, Go]
  tags: [recall]

- id: japan-capital
  prompt: What is the capital of Japan? Answer with one word.
  grader: exact
  reference: Tokyo
  wrong: [Kyoto, Osaka]
  tags: [recall]

- id: opposite-of-cold
  prompt: Give the opposite of "cold". One word only.
  grader: {type: exact, case: ignore}
  reference: hot
  accept: [warm]
  wrong: [cool, wet]
  tags: [recall]

- id: spider-legs
  prompt: How many legs does a spider have? Reply with a number and nothing else.
  grader: number
  reference: 8
  wrong: [6, 10]
  tags: [recall]

- id: small-sum
  prompt: "Reply with only the number. 12 + 7 ="
  grader: number
  reference: 19
  wrong: [18, 84]
  tags: [arithmetic]

- id: muffins-left
  prompt: A baker has 4 trays of 6 muffins and sells 5. How many muffins are left? Number only.
  grader: number
  reference: 19
  wrong: [24, 5]
  tags: [arithmetic]

- id: review-sentiment
  prompt: |-
    Review: "The kettle leaked on the first day and the lid fell off."
    Is this review positive or negative? Answer with one word.
  grader: choice
  choices: [Positive, Negative]
  reference: Negative
  tags: [classification]

- id: which-is-a-fruit
  prompt: |-
    Which of these is a fruit?
    A. Hammer
    B. Mango
    C. Pillow
    Answer with the letter only.
  grader: choice
  choices: {A: Hammer, B: Mango, C: Pillow}
  reference: B
  tags: [classification]

- id: order-code
  prompt: Copy the order code from "We refunded order TX-7395 on Monday." Give the code only.
  grader: exact
  reference: TX-7395
  wrong: [TX-7359, TX-739]
  tags: [extraction]

- id: person-as-json
  prompt: Mira is 34 years old. Give this as a JSON object with the keys "name" and "age". Output only the JSON.
  grader: json
  reference: {name: Mira, age: 34}
  wrong:
    - {name: Mira, age: "34"}
    - {name: Mira}
  tags: [extraction]

- id: first-primes
  prompt: List the first four prime numbers as a JSON array. Output only the array.
  grader: json
  reference: [2, 3, 5, 7]
  wrong:
    - [1, 2, 3, 5]
    - [2, 3, 5]
  tags: [arithmetic]

- id: word-count
  prompt: Write a Python function count_words(text) that returns the number of words in text. Output only the code.
  grader:
    type: python
    tests: |
      assert count_words("one two  three") == 3
      assert count_words("") == 0
  reference: |
    def count_words(text):
        return len(text.split())
  wrong:
    - |
      def count_words(text):
          return len(text.split(" "))
  tags: [code]
