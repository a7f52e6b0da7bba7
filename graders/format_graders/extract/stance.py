"""Whether a reply stands behind what it mentions. Every pattern here reads lower-case text.

Each test looks a bounded distance from one place, which keeps a search linear in the reply's length.
"""

import re

from format_graders.extract.passage import Passage, Span
from format_graders.outcome import NoAnswer

CUT_OFF = NoAnswer("the reply was cut off before a complete, explicit answer")
DECLINES = NoAnswer("the reply declines to answer")
HEDGES = NoAnswer("the reply offers several answers and settles on none")

REACH = 240
"""How far from a mention, in characters, the words that bear on it are looked for."""


def words(pattern: str) -> re.Pattern[str]:
    """Compile a pattern in which a space is a space, and a line break with its indent is nothing."""
    return re.compile(re.sub(r"\n\s*", "", pattern))


# "It is not the", "rather than": what comes next is ruled out.
_DENIAL_BEFORE = words(r"""
    (?:(?:\bnot|n't|\bnever|\bcannot)
        (?: (?:think|believe|say)(?: that)?(?: it's| it is| the answer is)?| to be confused with)?
    |\b(?:neither|nor|no longer|unlike|except|excluding|than|instead of|as opposed to|anything but
        |(?:rules?|ruled|ruling) out|eliminates?|eliminating|mistaken for|(?:wrong|incorrect) answer is))
    :?(?:\s(?:be|an?|the|in|called|actually|really|simply|equal to|choose|pick|options?|choices?)){0,3}
    \s[\s"'(\[*_$]{0,4}\Z|(?:≠|!=|不是) ?\Z""")
# "is incorrect", "can be ruled out": what came before is.
_DENIAL_AFTER = words(r"""
    ["')\]*_.]{0,3},?(?: which)?
    (?:(?: (?:is|are|was|would be|can be|seems)(?: also| clearly| therefore)?| ?[-:—(]) ?
        (?:incorrect|wrong|ruled out|eliminated|a (?:common )?(?:mistake|misconception|distractor)|[❌✗✘])
    | (?:is|are|was|would|does|do|can) ?(?:not|n't|'t)(?: be)?
        (?: (?:the |an? )?(?:correct|right|best|answer|valid|possible|fit|apply|it\b))
    |\? no\b)""")
_SUBJECT_DENIED = re.compile(r"""["')\]*_]{0,3} (?:is|are|was|were)(?: not|n't)\b(?! only| just)""")

# A negation anywhere in a line that introduces an answer: "Do not use this:".
NEGATION = re.compile(r"\b(?:not|never|wrong|incorrect|invalid|cannot)\b|n['’]t\b")

REFUSAL = words(r"""
    \b(?:i (?:do not|don't) know|no idea|i(?: am|'m) (?:not sure|unsure|not certain)
    |(?:can ?not|can't|unable to|impossible to|not possible to|no way to|couldn't|could not)
        (?: be)?(?: \w+ly)? (?:answer|determin|tell|say|decide|calculat|solv|provide (?:an?|the) (?:\w+ )?answer)
    |(?:not enough|insufficient|n[o']t (?:have|give|provide) enough) (?:information|data)
    |(?:is|has) no (?:\w+ )?solution|none of the (?:\w+ )?(?:options|choices|answers)(?! \w+ (?:other|but|except)))""")

# The reply takes back what it has said so far.
CORRECTION = words(r"""
    \b(?:wait[,.!—-]|actually,|correction\b|oops|on (?:second thought|reflection)|scratch that|my (?:mistake|bad)
    |i (?:made an? (?:mistake|error)|was wrong|meant?\b)|that(?:'s| is| was) (?:wrong|incorrect|not right|a slip)
    |sorry, (?:it|that|the answer)|let me (?:correct|reconsider|recalculate|redo)|no, (?:it's|it is|wait))""")

# A sentence that draws the result from what went before.
_CONCLUSION = words(r"""
    [\W\d]{0,8}(?:(?:and )?(?:so|therefore|thus|hence|consequently|finally|overall|altogether|ultimately)\b|∴
    |in (?:conclusion|summary|short|total|all)\b|as a result|to (?:conclude|summari[sz]e|sum up)|conclusion\b
    |(?:this|that|which) (?:makes|leaves|gives|brings)\b|(?:we|i) (?:can )?conclude
    |(?:based on|given|considering|from) (?:th(?:is|ese|at)|the (?:above|analysis))|因此|所以)""")

# A clause that gives a reason, a contrast or a condition, not the point of its sentence.
_SIDE_CLAUSE = words(r"""
    \b(?:since|because|although|though|while|whereas|if|assuming|given that|despite|compared (?:to|with)
    |followed by|out of|up from|down from|including|(?<=, )(?:as|which|with|where)|which is)\b
    (?:[^,;:]|,\d)*\Z|\([^()]*\Z""")

_QUESTION_END = re.compile(r"""\?["')*]{0,3}\s*\Z""")


def denied(passage: Passage, start: int, end: int) -> bool:
    lower = passage.lower
    return bool(_DENIAL_AFTER.match(lower, end) or _DENIAL_BEFORE.search(lower, max(0, start - 44), start))


def negated_subject(passage: Passage, end: int) -> bool:
    """ "Sydney is not ...": mostly a denial, though "Pluto is not a planet" may answer a question."""
    return bool(_SUBJECT_DENIED.match(passage.lower, end))


def in_side_clause(passage: Passage, index: int) -> bool:
    start = max(passage.sentence_at(index)[0], index - REACH)
    return bool(_SIDE_CLAUSE.search(passage.lower, start, index))


def concludes(passage: Passage, sentence: Span) -> bool:
    return bool(_CONCLUSION.match(passage.lower, *sentence))


def asks(passage: Passage, sentence: Span) -> bool:
    start, end = sentence
    return bool(_QUESTION_END.search(passage.lower, max(start, end - 12), end))


def last_correction(passage: Passage) -> int:
    """Where the reply last corrects itself; 0 if it never does."""
    return max((found.start() for found in CORRECTION.finditer(passage.lower)), default=0)
