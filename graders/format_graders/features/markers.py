"""Features of emphasis and markers."""

from format_graders.features.feature import ANY_OR_FEW, Feature, any_of, matches, tokens

ARROW = r"[←-⇿⟵-⟿➔➘-➯➱-➾⬅-⬇]|<?(?<![-=])(?:-{1,2}|={1,2})>|<-{1,2}(?=\s)"
SEPARATOR = r"(?<=\S) [|·•] (?=\S)|(?<=\S) ?｜ ?(?=\S)"
QUOTED = r'“[^“”]+”|「[^「」]+」|『[^『』]+』|(?<![A-Za-z0-9])"[^"]+"'
PARENTHESES = r"(?<!\\)[(（][^()（）]+[)）]"
SECOND_PERSON = ("you", "your", "yours", "yourself", "yourselves", "你", "您")
# U+FE0F turns a plain symbol, such as an arrow, into an emoji.
PICTURE = (
    r"(?:[\U0001f000-\U0001f0ff\U0001f170-\U0001f19a\U0001f201-\U0001faff☀-➓➕-➗⬛⬜⭐⭕⌚⌛⏩-⏺]"
    r"|[©-㊙](?=\ufe0f))"
)
TONE = r"[\ufe0f\U0001f3fb-\U0001f3ff]*+"
EMOJI = rf"[\U0001f1e6-\U0001f1ff]{{2}}|[0-9#*]\ufe0f?\u20e3|{PICTURE}{TONE}(?:\u200d{PICTURE}{TONE})*+"

FEATURES = (
    Feature(
        name="bold",
        category="markers",
        require="Put {n} phrase{s} in bold, between double asterisks.",
        forbid="Do not use bold text.",
        count=tokens("strong_open"),
        present=("Use **hot** water.", "用 __热__ 水。"),
        absent=("Use *hot* water.", "2 ** 3 ** 4", "`**kwargs**`"),
        pieces=(" **bold**",),
        frequency="common",
        draws=ANY_OR_FEW,
    ),
    Feature(
        name="italic",
        category="markers",
        require="Put {n} phrase{s} in italics, between single asterisks.",
        forbid="Do not use italics.",
        count=tokens("em_open"),
        present=("Use *hot* water.", "用*热*水。"),
        absent=("Use **hot** water.", "snake_case_name", "2 * 3 * 4"),
        pieces=(" *italic*",),
        draws=ANY_OR_FEW,
    ),
    Feature(
        name="emphasis",
        category="markers",
        require="Put {n} phrase{s} in Markdown bold or italics.",
        forbid="Do not use bold or italics.",
        count=tokens("strong_open", "em_open"),
        present=("Use **hot** water.", "Use _hot_ water.", "用**热**水。"),
        absent=("snake_case_name", r"\*escaped\*", "`*code*`", "* An item"),
        pieces=(" **bold**", " *italic*"),
        frequency="common",
        draws=ANY_OR_FEW,
    ),
    Feature(
        name="strikethrough",
        category="markers",
        require="Strike through {n} phrase{s}, between double tildes.",
        forbid="Do not strike through text with double tildes.",
        count=tokens("s_open"),
        present=("Use ~~boiling~~ hot water.", "用~~开~~热水。"),
        absent=("About ~5 to ~6 minutes.", "~~~\ncode\n~~~"),
        pieces=(" ~~gone~~",),
    ),
    Feature(
        name="arrow",
        category="markers",
        require='Use {n} arrow{s}, like "→" or "->", outside code.',
        forbid='Do not use arrows, like "→", "->" or "=>", outside code.',
        count=matches(ARROW),
        present=("Boil -> steep", "烧水→泡茶"),
        absent=("`a->b`", "5 > 3", "x >= 2", "x<-1"),
        pieces=(" → next",),
        draws=ANY_OR_FEW,
    ),
    Feature(
        name="separator",
        category="markers",
        require='Separate items within a line with {n} mark{s} like " | " or " · ", outside tables.',
        forbid='Do not separate items within a line with " | ", " · " or " • ", outside tables.',
        count=matches(SEPARATOR),
        present=("Green | Black | White", "绿茶 · 红茶"),
        absent=("| a | b |\n|---|---|", "`ls | wc`", "马克·吐温"),
        pieces=(" · next",),
    ),
    Feature(
        name="quotation",
        category="markers",
        require="Put {n} phrase{s} in double quotation marks.",
        forbid="Do not put anything in double quotation marks (or 「」), outside code.",
        count=matches(QUOTED),
        present=('She said "wait".', "她说“等等”。", "她说「等等」。"),
        absent=("It's Ann's.", 'A 5" by 7" card', '`"code"`'),
        pieces=(' "quoted"',),
        frequency="common",
    ),
    Feature(
        name="parentheses",
        category="markers",
        require="Put {n} phrase{s} in parentheses.",
        forbid="Do not put anything in parentheses, outside code.",
        count=matches(PARENTHESES),
        present=("Use hot (not boiling) water.", "用热水（不是开水）。"),
        absent=("[A link](https://example.com)", "`f(x)`", "a) one b) two"),
        pieces=(" (aside)",),
        frequency="common",
    ),
    Feature(
        name="reader_address",
        category="markers",
        require='Address the reader {n} time{s} as "you" or "your" (in Chinese, "你" or "您").',
        forbid='Do not write "you", "your", "yours", "yourself" or "yourselves" (in Chinese, "你" or "您").',
        count=matches(any_of(SECOND_PERSON)),
        present=("You'll need water.", "请您稍等。"),
        absent=("Young leaves on YouTube.", "迷你茶壶"),
        pieces=(" you",),
        frequency="common",
    ),
    Feature(
        name="emoji",
        category="markers",
        require="Use {n} emoji.",
        forbid="Do not use emoji or picture symbols, like ticks and stars.",
        count=matches(EMOJI),
        present=("Enjoy 🍵", "完成✓"),
        absent=("80 °C © 2024 :)", "绿茶。"),
        pieces=(" 🍵",),
        draws=ANY_OR_FEW,
    ),
)
