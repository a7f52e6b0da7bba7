"""Format features that a parser can decide, and rules that require or forbid them."""

from format_graders.features.check import check_rules
from format_graders.features.conflicts import rule_problems

__all__ = ["check_rules", "rule_problems"]
