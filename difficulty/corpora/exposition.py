"""Which of a school book's paragraphs explain something, in English, without naming their level."""

import re

from difficulty.corpora.cleaning import clean

_FEWEST_WORDS = 25
_NAMES_LEVEL = re.compile(
    r"\b(?:grades? ?(?:\d|four|five|six|seven|eight|nine|ten|eleven|twelve)|gr\.? ?\d"
    r"|(?:\w+th|earlier|previous|lower|higher|later)[ -]grades?\b|(?:middle|high|primary) school"
    r"|learners?\b|educators?\b|learning (?:outcome|unit)|assessment standard|lo ?\d"
    r"|ck-?12|siyavula|fhsst)"
)
_AFRIKAANS = frozenset("die nie het van en vir wat ook deur hulle jy jou uit sal kan te".split())
_TASKS = (
    "Answer|Ask|Bring|Calculate|Choose|Collect|Colour|Complete|Consult|Copy|Cut|Decide|Describe|"
    "Design|Determine|Discuss|Divide|Do the|Draw|Drop|Explain|Fill|Find|Give|Hang|Identify|"
    "Include|Indicate|Label|List|Make|Match|Measure|Name|Observe|Paste|Place|Position|Pour|Put|"
    "Read|Record|Remove|Repeat|Show|Sketch|Solve|State|Study|Tabulate|Underline|Use|Watch|Write"
)
_EXERCISE = re.compile(
    rf"(?:^|[.?!:] )(?:(?:{_TASKS})|Now (?i:{_TASKS})) (?!of\b|is\b|are\b)|_{{3}}|\.{{5}}"
    r"|^(?:\d+(?:\.\d+)*[.)]? |\(?[a-z]\) )"
    r"|\b(?:(?:Example|Sample) Problem|Solution|Answer|Question|Assignment|Activity|Hint) ?\d*:"
    r"|\b[Yy]our (?:teacher|partner|group|class|answers?|workbook|portfolio)\b|\b[QA]: "
    r"|\bIn this (?:activity|exercise|investigation)\b"
)
_FIGURE = "(?:image|photo|picture|map|graph|diagram|drawing|sketch|animation|figure|table|link)s?"
_POINTS_AT_FIGURE = re.compile(
    rf"\b(?:(?:this|these|above) {_FIGURE}|the {_FIGURE} shows?"
    rf"|(?:pictured|{_FIGURE}) (?:above|below|here|opposite|on the (?:left|right)))\b"
)
_CREDIT = re.compile(r"©|\bCC[ -]BY\b|\b(?:Source|Credits?):|Shutterstock|Flickr|Wikimedia")


def exposition(paragraph: str) -> str:
    """The cleaned paragraph, or nothing if it is not running English prose."""
    if len(paragraph.split()) < _FEWEST_WORDS or _is_unfit(paragraph):
        return ""
    text = clean([paragraph])
    is_short = len(text.split()) < _FEWEST_WORDS
    return "" if is_short or _POINTS_AT_FIGURE.search(text.lower()) else text


def _is_unfit(paragraph: str) -> bool:
    lower = paragraph.lower()
    return bool(
        _NAMES_LEVEL.search(lower)
        or len(_AFRIKAANS.intersection(lower.split())) >= 3
        or _EXERCISE.search(paragraph)
        or _CREDIT.search(paragraph)
    )
