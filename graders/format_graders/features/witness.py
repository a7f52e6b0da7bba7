"""Build a reply that meets some rules, which proves that they can be met."""

from collections.abc import Mapping, Sequence
from itertools import product

from format_graders.features.catalogue import FEATURES
from format_graders.features.check import check_rules, occurrences
from format_graders.features.conflicts import PARTS, rule_problems
from format_graders.features.document import parse
from format_graders.features.feature import AMOUNTS, Feature, Place, bounds
from format_graders.task import Rule

# What stands before the running text: nothing, a block that holds it, or a second block beside it.
HOSTS = ("", "> ", "## ", "- ", "1. ", "---\n\n", "## Heading\n\n", "> quoted\n\n")
# Other pieces bring these with them, so they are topped up last, in this order.
BY_PRODUCTS = ("line_break", "paragraph", "sentence", "word")


def witness(rules: Sequence[Rule], features: Mapping[str, Feature] = FEATURES) -> str | None:
    """A text that was checked to meet every built-in rule; None if none was found.

    A suite's own features may run only in the sandbox: their examples go in unchecked.
    """
    if any(rule_problems(rules)):
        return None
    built_in = [rule for rule in rules if not rule.function]
    required = sorted((rule for rule in rules if rule.mode == "require"), key=_turn)
    options = [_pieces(features[rule.feature], rule) for rule in required]
    for host, *pieces in product(HOSTS, *options):
        draft = [(Place.INLINE, " Text")]
        for rule, piece in zip(required, pieces, strict=True):
            found = 0 if rule.function else occurrences(rule, parse(_render(draft, host)))
            draft += [(features[rule.feature].place, piece)] * (bounds(rule)[0] - found)
        text = _render(draft, host)
        if not any(check_rules(built_in, text)):
            return text
    return None


def _turn(rule: Rule) -> tuple[int, bool]:
    """The narrow before the broad: a title before the headings among which it counts."""
    if rule.feature in BY_PRODUCTS:
        return 2 + BY_PRODUCTS.index(rule.feature), False
    is_part = rule.feature in (*PARTS, "checklist", "nested_list")
    return 0 if is_part else 1, rule.params.keys() <= set(AMOUNTS)


def _pieces(feature: Feature, rule: Rule) -> tuple[str, ...]:
    return feature.pieces(*feature.selected(rule)) if callable(feature.pieces) else feature.pieces


def _render(draft: list[tuple[Place, str]], host: str) -> str:
    ordered = sorted(draft, key=lambda entry: entry[0])
    blocks = [piece for place, piece in ordered if place <= Place.BLOCK]
    running = "".join(piece for place, piece in ordered if place > Place.BLOCK)
    return "\n\n".join([*blocks, host + running.lstrip()])
