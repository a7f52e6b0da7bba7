"""Whether a text meets format rules."""

import math
from collections.abc import Sequence

from format_graders.features.catalogue import FEATURES
from format_graders.features.document import Document, parse
from format_graders.features.feature import bounds, label
from format_graders.task import Rule
from format_graders.user_code import load


def check_rules(rules: Sequence[Rule], text: str, *, truncated: bool = False) -> list[str | None]:
    """For each rule, why `text` breaks it; None where it does not."""
    if not rules:
        return []
    if not text.strip():
        return [f"{label(rule)}: the reply is empty" for rule in rules]
    document = None if all(rule.function for rule in rules) else parse(text)
    faults = (_fault(rule, text, document, truncated) for rule in rules)
    return [fault and f"{label(rule)}: {fault}" for rule, fault in zip(rules, faults, strict=True)]


def occurrences(rule: Rule, document: Document) -> int:
    feature = FEATURES[rule.feature]
    assert callable(feature.count)
    return int(feature.count(document, *feature.selected(rule)))


def _fault(rule: Rule, text: str, document: Document | None, truncated: bool) -> str | None:
    low, high = bounds(rule)
    # A ceiling speaks of what the reply lacks, and what was not written or not read could hold it.
    needs_ending = high != math.inf
    unread = False
    if document and not rule.function:
        found = occurrences(rule, document)
        needs_ending |= FEATURES[rule.feature].needs_ending
        unread = not document.complete
    else:
        found = _ask_user(str(rule.function), text)
    if unread and (needs_ending or found < low) and found <= high:
        return "the reply has too much markup, or nests too deeply, to be read to its end"
    if not low <= found <= high:
        return f"found {found or 'none'}"
    if needs_ending and truncated:
        return "the reply was cut off, so it earns no credit for what it lacks"
    return None


def _ask_user(function: str, text: str) -> int:
    found = load(function)(text)
    if not isinstance(found, int) or found < 0:
        raise TypeError(f"{function} returned {found!r:.60}; return True, False or a count")
    return int(found)
