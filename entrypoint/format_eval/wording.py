"""How figures and names are written in every message and report."""

import re
from collections.abc import Sequence
from functools import lru_cache
from itertools import count


def percent(share: float | None) -> str:
    """A share in whole percent, with just enough decimals that only none is 0% and only all is 100%."""
    if share is None:
        return "n/a"
    for decimals in range(12):
        text = f"{share * 100:.{decimals}f}"
        if share in (0, 1) or float(text) not in (0, 100):
            return f"{text}%"
    return f"{round(share * 100)}%"  # What is left is floating-point error.


def plural(number: int, noun: str) -> str:
    """`1 task`, `2 tasks`, `2 format misses`, `2 replies`."""
    if number != 1:
        noun = noun + "es" if noun.endswith("s") else re.sub(r"(?<=[^aeiou])y$", "ie", noun) + "s"
    return f"{number:,} {noun}"


def code(text: str) -> str:
    """`text` as a CommonMark code span, which is how a message marks words that are not its own."""
    taken = {len(run) for run in re.findall("`+", text)}
    fence = "`" * next(length for length in count(1) if length not in taken)
    padding = " " if text.strip(" ") and (text[0] in "` " or text[-1] in "` ") else ""
    return f"{fence}{padding}{text or ' '}{padding}{fence}"


def names(items: Sequence[str], most: int = 5) -> str:
    """Names in a sentence: `a`, `b` and `c`, or the first few and how many more."""
    shown = [code(item) for item in items[:most]]
    if len(items) > most:
        shown.append(f"{len(items) - most:,} more")
    return " and ".join(filter(None, [", ".join(shown[:-1]), *shown[-1:]]))


@lru_cache(maxsize=4096)
def column_name(header: str) -> str:
    """The name by which a suite calls a data file's column: `Expected Answer` is `expected_answer`."""
    return re.sub(r"[\s-]+", "_", header.strip().casefold())


def threshold(share: float) -> str:
    """A share from the suite, with all the digits that it was given."""
    return f"{share * 100:.10g}%"


def percent_beside(share: float, other: float) -> str:
    """A share with enough decimals to stand on its own side of `other`."""
    for decimals in range(8):
        shown = round(share * 100, decimals)
        if (shown - other * 100) * (share - other) > 1e-15 and (share in (0, 1) or shown not in (0, 100)):
            return f"{shown:.{decimals}f}%"
    return threshold(share)
