"""A data file of any kind to its rows."""

from collections.abc import Collection, Iterable
from itertools import islice
from pathlib import Path
from typing import Any

from format_eval.errors import Invalid, Problem
from format_eval.suite.files import MAX_DATA_BYTES, MAX_TEXT_BYTES, decode, read_bytes
from format_eval.suite.json_reader import json_rows
from format_eval.suite.problems import Place, quoted
from format_eval.suite.tables import delimited_records, table_rows
from format_eval.suite.values import Seq
from format_eval.suite.yaml_reader import parse_yaml
from format_eval.wording import names

MAX_ROWS = 1_000_000

Row = tuple[int, dict[str, Any]]
"""A line number and the cells, by column."""

_TABLES = (".csv", ".tsv", ".xlsx")
_JSON = (".json", ".jsonl", ".ndjson")
_YAML = (".yaml", ".yml")


def is_table(path: Path) -> bool:
    """Whether the file's cells are all text, so that a list has to be spelled out in one."""
    return path.suffix.lower() in _TABLES


def read_rows(path: Path, wanted: Collection[str], sheet: str | None, place: Place) -> list[Row]:
    """`wanted` are the columns that would be used, by which a table's header is told from a title."""
    faults = place.problems.count
    rows = []
    for line, cells in islice(_values(path, wanted, sheet, place), MAX_ROWS + 1):
        if isinstance(cells, dict):
            rows.append((line, cells))
        elif cells is not None:
            message = 'a row should be a mapping of columns to values, such as `{"prompt": "..."}`.'
            place.problems.add(Problem(message, place.file, line))
    if len(rows) > MAX_ROWS:
        raise Invalid(Problem(f"there are more rows than the limit of {MAX_ROWS:,}. Split it.", place.file))
    if not rows and place.problems.count == faults:
        raise Invalid(f"{quoted(place.file)} has no rows. Add one for each task.")
    return [row for row in rows if row[1]]


def _values(
    path: Path, wanted: Collection[str], sheet: str | None, place: Place
) -> Iterable[tuple[int, Any]]:
    kind = path.suffix.lower()
    data = read_bytes(path, MAX_TEXT_BYTES if kind in _YAML else MAX_DATA_BYTES)
    if kind not in (*_TABLES, *_JSON, *_YAML):
        kinds = names([*_TABLES, *_JSON, *_YAML], most=10)
        raise Invalid(f"{quoted(path.name)} is not a kind of data file that can be read. Those are {kinds}.")
    if kind == ".xlsx":
        from format_eval.suite.spreadsheet import sheet_records  # openpyxl is slow to import.

        return table_rows(sheet_records(data, wanted, sheet, place), wanted, place)
    if sheet is not None:
        raise Invalid("only an .xlsx file has sheets. Remove `sheet`.")
    if data.startswith(b"PK\x03\x04"):
        raise Invalid(
            Problem("this is an archive or a workbook. Rename it to .xlsx, or export it.", place.file)
        )
    text = decode(data, place)
    if kind in _JSON:
        return _unwrapped(list(json_rows(text, place)), wanted)
    if kind in _YAML:
        value = parse_yaml(text, place)
        if isinstance(value, Seq):
            return zip(value.lines.values(), value, strict=True)
        return _unwrapped([(1, value)], wanted)
    return table_rows(
        delimited_records(text, wanted, "\t" if kind == ".tsv" else ",", place.file), wanted, place
    )


def _unwrapped(values: list[tuple[int, Any]], wanted: Collection[str]) -> list[tuple[int, Any]]:
    """The rows of a file that holds them under one key, as in `{"data": [...]}`."""
    if len(values) != 1 or not isinstance(values[0][1], dict):
        return values
    line, mapping = values[0]
    lists = [
        value
        for key, value in mapping.items()
        if key not in wanted and isinstance(value, list) and value and isinstance(value[0], dict)
    ]
    if len(lists) != 1 or not any(key in wanted for key in lists[0][0]):
        return values
    return [(getattr(lists[0], "lines", {}).get(index, line), row) for index, row in enumerate(lists[0])]
