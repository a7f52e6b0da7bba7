task: facts
dataset_path: json
dataset_kwargs: {data_files: {test: lm-eval/facts.jsonl}}
test_split: test
output_type: generate_until
doc_to_text: "{{question}} Reply with the answer only."
doc_to_target: answer
generation_kwargs: {until: []}
metric_list: [{metric: exact_match, aggregation: mean, higher_is_better: true}]
