from format_eval.cli import main

main()
