"""RFC 8259 JSON, read exactly: no number is rounded and no repeated key is dropped."""

import json
from decimal import Decimal
from typing import Any, NoReturn

from format_graders.execution import shorten

# Turning a longer number into an int would take quadratic time, or all memory for `1e999999999`.
_MOST_DIGITS = 1000


class Number(Decimal):
    """A number that is not an int. It shows in messages as it does in JSON."""

    def __repr__(self) -> str:
        return str(self)


def parse(text: str) -> Any:
    """Raises ValueError, whose message completes "it ..."."""
    try:
        return _DECODER.decode(text)
    except json.JSONDecodeError as error:
        raise ValueError(f"is not valid JSON: {error}") from None
    except RecursionError:
        raise ValueError("is nested too deeply") from None
    except ArithmeticError:
        raise ValueError("holds a number whose exponent is too large") from None


def dump(value: Any) -> str:
    if isinstance(value, dict):
        return "{" + ", ".join(f"{dump(key)}: {dump(item)}" for key, item in value.items()) + "}"
    if isinstance(value, list):
        return "[" + ", ".join(map(dump, value)) + "]"
    return str(value) if isinstance(value, Decimal) else json.dumps(value, ensure_ascii=False)


def show(value: Any) -> str:
    """For a message."""
    if isinstance(value, dict | list):
        return "an object" if isinstance(value, dict) else "a list"
    return shorten(dump(value), 80)


def is_number(value: Any) -> bool:
    return isinstance(value, int | Decimal) and not isinstance(value, bool)


def _number(literal: str) -> int | Number:
    """`2.0` is an integer, to a schema as well."""
    number = Number(literal)
    return int(number) if number.adjusted() < _MOST_DIGITS and number == number.to_integral() else number


def _integer(literal: str) -> int | Number:
    return int(literal) if len(literal) < _MOST_DIGITS else Number(literal)


def _constant(name: str) -> NoReturn:
    raise ValueError(f"is not valid JSON: it holds {name}")


def _object(pairs: list[tuple[str, Any]]) -> dict[str, Any]:
    members: dict[str, Any] = {}
    for key, value in pairs:
        if key in members:
            raise ValueError(f"repeats the key {show(key)}")
        members[key] = value
    return members


_DECODER = json.JSONDecoder(
    parse_float=_number, parse_int=_integer, parse_constant=_constant, object_pairs_hook=_object
)
