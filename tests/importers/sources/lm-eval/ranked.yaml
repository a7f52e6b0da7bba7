task: ranked
dataset_path: json
dataset_kwargs: {data_files: {test: lm-eval/facts.jsonl}}
test_split: test
output_type: multiple_choice
doc_to_text: "{{question}}"
doc_to_choice: "{{[answer, 'Paris']}}"
doc_to_target: 0
metric_list: [{metric: acc}]
