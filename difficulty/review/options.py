"""Telling a question's stem from its options."""

import re
from collections import defaultdict
from collections.abc import Iterator, Sequence
from itertools import pairwise
from typing import NamedTuple

BULLET = r"(?:[•◦▪▫‣⁃●○◯■□☐❏·\uf000-\uf0ff]|\[ ?\]|\( ?\)|[-*+–o](?=\s))"
_ROMAN = "i ii iii iv v vi vii viii"
# Some tests letter every second question F, G, H, J.
_ALPHABETS = [
    labels.split()
    for labels in (
        *("A B C D E F G H", "a b c d e f g h", "F G H J K", "f g h j k", "1 2 3 4 5 6 7 8"),
        *(_ROMAN, _ROMAN.upper()),
    )
]
_LABEL = re.compile(
    rf"""(?P<line>^[^\S\n]*(?:{BULLET}[^\S\n]*)?)?
    (?(line)|(?: (?<![^\s?]) | (?<=[a-z]{{2}}|[a-z]\.)(?=[B-E][.)]) ))  # a PDF can lose a tab
    \*?
    (?P<open>[(\[])? (?P<label>[ivIV]{{2,4}}|[A-Ka-kvV1-8])
    (?: (?P<close>[)\]] \.? | \.\) | [.:](?=\s|$|(?(line)[^\W\d_]{{2}}|(?!))))
      | (?(line) (?P<bare>[^\S\n]*$ | [^\S\n][-–—](?=\s) | (?=\s)) | (?!)) )""",
    re.VERBOSE | re.MULTILINE,
)
_BULLETED = re.compile(rf"^[^\S\n]*{BULLET}", re.MULTILINE)
_COMMAND = re.compile(
    r"(?:^|[.!:]\s+)(?:briefly |now |then )?(?:analy[sz]e|calculate|choose|circle|classify|compare"
    r"|complete|contrast|define|describe|determine|discuss|draw|estimate|evaluate|explain|fill in"
    r"|find|give|identify|justify|label|list|match|name|outline|predict|select|show|sketch|solve"
    r"|state|suggest|summari[sz]e|tick|work out|write)\s",
    re.IGNORECASE | re.MULTILINE,
)
_OPEN_END = re.compile(r"""(?:[?:…—_]|\.\.\.|[^.!\s"”')])["”')]*$""")
_CHOICE = re.compile(r"\b(?:choose|select|circle|tick)\b", re.IGNORECASE)
_TRUE_FALSE = re.compile(r"\s+\(?(T(?:rue)?)(?:\s*/\s*|\s+(?:or\s+)?)(F(?:alse)?)\)?$")
_NEXT_LINE = re.compile(r"\n(.*)")
HOW_MANY = range(2, 7)  # options, where they have no labels
_SHORT = 14  # words


class Parts(NamedTuple):
    """`rest` follows the last option, and is not part of the question."""

    stem: str
    options: tuple[str, ...] = ()
    rest: str = ""


class _Mark(NamedTuple):
    start: int
    end: int
    value: int
    opens_line: bool


def asks(text: str) -> bool:
    """Whether the text holds a question, a gap or a command such as "Explain"."""
    return "?" in text or "___" in text or bool(_COMMAND.search(text))


def opens_option(line: str) -> bool:
    label = _LABEL.match(line)
    return bool(label and label["close"]) or bool(_BULLETED.match(line))


def split_options(body: str) -> Parts:
    """The last list in a question holds its options; an earlier one is part of the stem.

    >>> split_options("What holds carbon (C)? (A) air (B) soot (C) both")[:2]
    ('What holds carbon (C)?', ('air', 'soot', 'both'))
    """
    if marks := _best_run(body) or _bullets(body):
        parts = _cut(body, marks)
        is_more_stem = parts.rest.lstrip().partition("\n")[0].rstrip().endswith("?")
        if not (is_more_stem and "?" not in parts.stem) and not _are_subquestions(parts):
            return parts
        return Parts(body.strip())
    return _unlabelled(body)


def _best_run(body: str) -> list[_Mark]:
    runs = [
        run for style, marks in _styles(body) if _is_list(body, run := _run(body, marks), style)
    ]
    # In "A. (1) and (2)", the numbers are not a list of their own.
    outer = [
        run
        for run in runs
        if run[0].opens_line
        or not any(other[0].start < run[0].start and len(other) >= len(run) for other in runs)
    ]
    return max(outer, key=lambda run: run[0].start, default=[])


def _styles(body: str) -> Iterator[tuple[str, list[_Mark]]]:
    """The labels of each alphabet and punctuation; and of each alphabet, for a careless typist."""
    found: dict[tuple[int, str], list[_Mark]] = defaultdict(list)
    for match in _LABEL.finditer(body):
        opens_line, is_alone = (
            match["line"] is not None,
            body[match.end() : match.end() + 1] in "\n",
        )
        style = f"{match['open'] or ''}{match['close'] or ('alone' if is_alone else 'bare')}"
        for number, alphabet in enumerate(_ALPHABETS):
            if match["label"] in alphabet and (match["close"] or match["label"].isupper()):
                mark = _Mark(*match.span(), alphabet.index(match["label"]), opens_line)
                found[number, style].append(mark)
                if opens_line and match["close"]:
                    found[number, "mixed"].append(mark)
    longest_first = sorted(found.items(), key=lambda entry: -len(entry[1]))
    return ((style, marks) for (_, style), marks in longest_first)


def _run(body: str, marks: list[_Mark]) -> list[_Mark]:
    """The longest run from a first label. Labels that open lines are trusted most."""
    runs = (
        _run_from(body, some[place:])
        for some in (marks, [mark for mark in marks if mark.opens_line])
        for place in [place for place, mark in enumerate(some) if mark.value == 0][-8:]
    )
    return max(reversed(list(runs)), key=len, default=[])


def _run_from(body: str, marks: list[_Mark]) -> list[_Mark]:
    if sorted(mark.value for mark in marks) == list(range(len(marks))):
        return marks  # in any order, since two columns read A, C, B, D
    run = marks[:1]
    for mark in marks[1:]:
        if mark.value == len(run):
            run.append(mark)
        elif mark.value == run[-1].value > 0 and not body[run[-1].end : mark.start].strip():
            run[-1] = mark  # the one before was the end of an option: "(B) carbon (C) (C) air"
    return run


def _is_list(body: str, run: list[_Mark], style: str) -> bool:
    if len(run) < (3 if style in ("bare", "alone") else 2):
        return False
    if run[0].opens_line:
        return True
    # "Points (A), (B) and (C) lie on a line. Which is first?" has no options.
    texts = [body[a.end : b.start].strip() for a, b in pairwise(run)]
    last = body[run[-1].end :].partition("\n")[0]
    if any(text in (",", "and", "or", ", and") for text in texts) or (
        "?" in last and "?" not in texts[0]
    ):
        return False
    return len(run) > 2 or body[: run[0].start].rstrip().endswith(("?", ":", ".", "_"))


def _bullets(body: str) -> list[_Mark]:
    """The last bullets that follow one another."""
    run: list[_Mark] = []
    for match in _BULLETED.finditer(body):
        if run and body[_ending(body, run[-1]) : match.start()].strip():
            run = []
        run.append(_Mark(*match.span(), len(run), True))
    return run if len(run) > 1 else []


def _cut(body: str, marks: Sequence[_Mark]) -> Parts:
    ends = [*(mark.start for mark in marks[1:]), _ending(body, marks[-1])]
    ordered = sorted(zip(marks, ends, strict=True), key=lambda pair: pair[0].value)
    options = tuple(" ".join(body[mark.end : end].split()).strip("*") for mark, end in ordered)
    return Parts(body[: marks[0].start].strip(), options, body[ends[-1] :])


def _ending(body: str, mark: _Mark) -> int:
    """Where an option ends: with its line, and with any lines into which that was wrapped."""
    above = body[body.rfind("\n", 0, mark.end) + 1 : mark.end]
    first = re.compile(r"\s*.*").match(body, mark.end)
    end = first.end() if first else mark.end
    above += body[mark.end : end]
    depth = len(above) - len(above.lstrip())
    for line in (match[1] for match in _NEXT_LINE.finditer(body, end)):
        is_indented = len(line) - len(line.lstrip()) > depth
        is_cut_off = len(above) > 55 and above.rstrip()[-1:] not in ".?!" and len(line) < 45
        if not line.strip() or opens_option(line):
            break
        if not (is_indented or is_cut_off or not line.lstrip()[0].isupper()):
            break
        end, above = end + 1 + len(line), line
    return end


def _are_subquestions(parts: Parts) -> bool:
    """Options can be questions too, but then the stem asks which of them is right."""
    is_choice = _OPEN_END.search(parts.stem[-10:]) or _CHOICE.search(parts.stem)
    return all(map(asks, parts.options)) and not is_choice


def _unlabelled(body: str) -> Parts:
    """Short lines under a question, as when a copy from Word loses its letters."""
    body = body.strip()
    if choice := _TRUE_FALSE.search(body, max(len(body) - 40, 0)):
        return Parts(body[: choice.start()].strip(), choice.groups())
    lines = [line.strip() for line in body.splitlines() if line.strip()]
    stem = max((n + 1 for n, line in enumerate(lines) if line.endswith(("?", ":"))), default=0)
    options = lines[stem:]
    is_alike = len({option[-1] == "." for option in options}) == 1
    is_short = all(len(option.split()) <= _SHORT and not asks(option) for option in options)
    if stem and len(options) in HOW_MANY and is_alike and is_short:
        return Parts(body[: body.rindex(lines[stem - 1])] + lines[stem - 1], tuple(options))
    return Parts(body)
