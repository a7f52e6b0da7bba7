"""What counts as right. This package holds no keys and speaks no HTTP."""

from format_graders.api import grade
from format_graders.outcome import Grade

__all__ = ["Grade", "grade"]
