"""Features of lists. Amounts count items, at any depth."""

import re

from format_graders.features.document import Document
from format_graders.features.feature import Feature, Place

ITEMS: tuple[dict[str, int], ...] = ({}, {}, {"count": 3}, {"count": 4})


def _marked(document: Document, markers: str) -> int:
    return sum(item.markup in markers for item in document.of_type("list_item_open"))


def _nested(document: Document) -> int:
    depth = nested = 0
    for token in document.of_type("list_item_open", "list_item_close"):
        depth += token.nesting
        nested += token.nesting == 1 and depth > 1
    return nested


def _boxes(document: Document) -> int:
    runs = zip(document.tokens, document.tokens[1:], document.tokens[2:], strict=False)
    return sum(
        item.type == "list_item_open"
        and block.type == "paragraph_open"
        and bool(re.match(r"\[[ xX]\][ \t]", inline.content))
        for item, block, inline in runs
    )


FEATURES = (
    Feature(
        name="nested_list",
        category="lists",
        require="Use a nested list, with {n} item{s} indented under another item.",
        forbid="Do not nest one list inside another.",
        count=_nested,
        present=("- Tea\n  - Green", "1. 茶\n   - 绿茶"),
        absent=("- Tea\n- Coffee", "1. Tea\n- Green", "> - Quoted"),
        pieces=("- item\n  - inner", "1. item\n   1. inner", "1. item\n   - inner"),
        place=Place.BLOCK,
        frequency="common",
    ),
    Feature(
        name="checklist",
        category="lists",
        require='Use a checklist with {n} item{s} (list items that start with "[ ]" or "[x]").',
        forbid='Do not start list items with "[ ]" or "[x]".',
        count=_boxes,
        present=("- [ ] Boil water", "1. [x] 烧水"),
        absent=("[ ] Not in a list", "- [link](https://example.com)"),
        pieces=("- [ ] item", "1. [ ] item"),
        place=Place.BLOCK,
        draws=ITEMS,
    ),
    Feature(
        name="bullet_list",
        category="lists",
        require='Use a bullet list, with {n} item{s} in all (lines that start with "- ").',
        forbid='Do not use bullet lists (lines that start with "-", "*" or "+" and a space).',
        count=lambda document: _marked(document, "-*+"),
        present=("- Tea\n- Coffee", "饮料：\n* 茶"),
        absent=("1. Tea", "-5 degrees", "```\n- in code\n```", "* * *"),
        pieces=("- item",),
        place=Place.BLOCK,
        frequency="common",
        draws=ITEMS,
    ),
    Feature(
        name="numbered_list",
        category="lists",
        require='Use a numbered list, with {n} item{s} in all (lines that start with "1. ", "2. ").',
        forbid='Do not use numbered lists (lines that start like "1. " or "1) ").',
        count=lambda document: _marked(document, ".)"),
        present=("1. Boil\n2. Steep", "1) 烧水"),
        absent=("- Boil", "1.5 litres", "It opened in\n1984. It shut later."),
        pieces=("1. item",),
        place=Place.BLOCK,
        frequency="common",
        draws=ITEMS,
    ),
)
