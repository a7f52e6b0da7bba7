"""Figures and names as they stand in a sentence."""

from collections.abc import Sequence


def percent(share: float, digits: int = 0) -> str:
    """A percentage that is never rounded to 0% or 100% unless it is exactly that."""
    text = f"{share * 100:.{digits}f}"
    while 0 < share < 1 and float(text) in (0, 100) and digits < 12:
        digits += 1
        text = f"{share * 100:.{digits}f}"
    return f"{text}%"


def threshold(share: float) -> str:
    """A percentage from the suite, with all the digits that it was given."""
    return f"{share * 100:.10g}%"


def percent_beside(share: float, limit: float) -> str:
    """A percentage with enough digits to stand on its own side of `limit`."""
    digits = 1
    while digits < 8 and (round(share * 100, digits) - limit * 100) * (share - limit) <= 1e-15:
        digits += 1
    return percent(share, digits) if share != limit else threshold(limit)


def plural(count: int, noun: str, many: str | None = None) -> str:
    return f"{count:,} {noun if count == 1 else many or noun + 's'}"


def name(text: str) -> str:
    """A name from the suite. Reports draw what stands between backticks as code."""
    return "`" + text.replace("`", "'") + "`"


def names(items: Sequence[str], most: int = 3) -> str:
    shown = [name(item) for item in items[:most]]
    if len(items) > most:
        shown.append(f"{len(items) - most:,} more")
    return " and ".join(filter(None, [", ".join(shown[:-1]), *shown[-1:]]))
