"""Tell a format miss from a wrong answer. `grade` and `Grade` are the whole Python API."""

from format_graders import Grade, grade

__all__ = ["Grade", "grade"]
