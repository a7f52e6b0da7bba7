"""The query that a reply commits to."""

import re

from format_graders.extract.candidates import stances, still_standing
from format_graders.extract.code import from_blocks
from format_graders.extract.fences import fenced_blocks
from format_graders.extract.reasoning import ONLY_REASONING, drop_reasoning
from format_graders.extract.stance import CUT_OFF
from format_graders.outcome import NoAnswer, Reading

_OPENER = r"(?:SELECT\b|VALUES *\(|WITH\s+(?:RECURSIVE\s+)?\S{1,80}?\s*(?:\([^()]{0,400}\)\s*)?\bAS\b)"
_COMMENT = r"--[^\n]*+|/\*(?:[^*]|\*(?!/))*+(?:\*/)?"
_IS_QUERY = re.compile(rf"(?:\s++|{_COMMENT})*+{_OPENER}", re.IGNORECASE)
# In capitals anywhere. In any case where code may start, but for a lead-in: "Select them like this:".
_START = re.compile(
    rf"\b{_OPENER}|(?:^[ \t]*+|(?<=`)|(?<=: ))(?i:{_OPENER})(?![^\n]{{0,200}}:\r?$)", re.MULTILINE
)
_CLAUSE = (
    "select|from|where|group|order|having|limit|union|except|intersect|join|left|inner|cross|on|and|or|window"
)
# A semicolon, a blank line before a sentence, or a closing tag, unless it is inside quotes or a comment.
_END = re.compile(
    rf"""'[^']*+'?|"[^"]*+"?|{_COMMENT}|(?P<semicolon>;)"""
    rf"|(?P<prose>\n[ \t\r]*+\n(?!(?i:{_CLAUSE})\b)(?=[A-Z][a-z'’]*+[,:]?\s|[*#])|</\w+>)"
)
_OTHER_STATEMENT = re.compile(
    r"(?:^|;)[ \t]*+(?:(?:insert|replace) into|delete from|update \w+ set|(?:create|drop|alter) (?:temp )?"
    r"(?:table|view|index)|pragma \w|attach ['d])",
    re.IGNORECASE | re.MULTILINE,
)


def read_sql(reply: str, *, truncated: bool) -> Reading | NoAnswer:
    text = drop_reasoning(reply)
    if not text:
        return ONLY_REASONING
    blocks = fenced_blocks(text)
    judged = list(zip(blocks, stances(text, blocks), strict=True))
    queries = [pair for pair in judged if _IS_QUERY.match(pair[0].body)]
    if not queries and not any(block.language.startswith("sql") for block in blocks):
        return _unfenced(text, truncated)
    standing = still_standing(queries or judged)
    # A query built up in steps ends with the whole, and what is offered as an alternative comes second to it.
    own = [block for block, stance in standing if not (stance.alternative or stance.aside)]
    return from_blocks(own[-1:] or [block for block, _ in standing[:1]], truncated)


def _unfenced(text: str, truncated: bool) -> Reading | NoAnswer:
    opening = _START.search(text)
    if not opening:
        return NoAnswer("the reply holds no query")
    start = opening.start()
    end = _end(text, start)
    if truncated and end == len(text) and not text.endswith(";"):
        return CUT_OFF
    if _OTHER_STATEMENT.search(text[:start] + text[end:]) or _IS_QUERY.match(text, end):
        return NoAnswer("the reply holds several statements, not one read-only query")
    query = text[start:end].strip()
    if query == text:
        return Reading(query, "query", "reasoning")
    if query.endswith(".") and not query[-2].isdigit():
        query = query[:-1]
    return Reading(query, "query", "markdown" if text.strip("`* ") == query else "prose")


def _end(text: str, start: int) -> int:
    if text[start - 1 : start] == "`" and (closing := text.find("`", start)) > 0:
        return closing
    for found in _END.finditer(text, start):
        if found.lastgroup:
            return found.end() if found["semicolon"] else found.start()
    return len(text)
