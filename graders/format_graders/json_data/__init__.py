"""What the `json` grader is made of: exact parsing, paths, comparison and schemas."""
