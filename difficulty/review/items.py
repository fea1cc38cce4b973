"""Splitting a test into its items.

Every format is first written out as a teacher would type it, with its numbers and indents. So
Word's own lists, a PDF and a text pasted into the page all go through the same rules.
"""

import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from itertools import count, pairwise
from typing import NamedTuple

from difficulty.core.document import Document
from difficulty.core.errors import DocumentError
from difficulty.readers.limits import check
from difficulty.review.options import BULLET, HOW_MANY, asks, opens_option, split_options

_LEAD = r"(?P<indent>\s*)(?:#+\s*)?(?:_{2,}\s*|\(\s*\)\s*)?"  # a gap for the answer may come first
_NUMBERINGS = [
    re.compile(_LEAD + pattern)
    for pattern in (
        r"(?P<open>(?i:question|item|problem|no\.|q\.?)\s*#?|#)(?P<number>\d{1,3})(?!\.\d)"
        r"(?P<close>[.):]+|\s*[-–—:](?=\s)|(?=\s*$|\s+[^a-z\s]))",
        r"(?P<open>\(?)(?P<number>\d{1,3})(?P<close>\.?\)\.?|[.:](?!\d)|\s?[-–](?=\s))",
        r"(?P<open>)(?P<number>(?:\d{1,2}\.)+\d{1,2})(?P<close>[.)]?)(?=\s*$|\s+[A-Z][a-z ])",
        r"(?P<open>)(?P<number>\d{1,3})(?P<close>)(?=\s*$|\s+[A-Z][a-z ])",
    )
]
_KEY = re.compile(
    r"\W*(?:[\w' ]{0,30}\b(?:answer key|mark(?:ing)? scheme|memorandum)\b.{0,40}"
    r"|(?:correct |teacher'?s? )?(?:answers|answer sheet|solutions|key)\W*"
    r"(?:\(.*\)\W*|(?:\d+\W+[A-Ka-k]\b\W*)+)?)",
    re.IGNORECASE,
)
_KEY_LINE = re.compile(r"\s*(?:\d+\W{1,3}[A-Ka-k]\b\W*){3,}")
_ANSWER = re.compile(
    r"\W*(?:(?:correct |model )?ans(?:wer)?|explanation|rationale|feedback)\W{0,2}\s*[:=]",
    re.IGNORECASE,
)
_SECTION = re.compile(
    r"\s*#+\s|\W*(?:(?:part|section)\s+(?:[A-Z]|[IVX]+|\d+|one|two|three)\b(?!\s+[a-z]{2})"
    r"|(?:[IVX]+\.\s*)?(?:multiple[- ]choice|short[- ]answers?|true\W+(?:or )?false|matching|essay"
    r"|open|extended response)(?: questions?)?\W*(?:\(.*\))?$"
    r"|(?:instructions|directions)\b|end of (?:the )?(?:test|quiz|exam|paper)|total\b\W*[\d_]"
    r"|good luck|.*\bquestions? \d+\s*(?:[-–,]|and|to|through)\s*\d+)",
    re.IGNORECASE,
)
_RUBRIC = re.compile(
    r"\b(?:name|date|class|period|score)\s*[:_]|^\W*(?:instructions|directions)\b"
    r"|\b(?:each|every|all(?: the)?|the following|these) questions?\b|\b(?:best|correct) answer\b"
    r"|\btrue or false\b|\b(?:pen|pencil|calculators?)\b|\byou have \d+ minutes",
    re.IGNORECASE,
)
_POINTS = re.compile(
    r"[(\[]\s*\d+(?:\.\d)?\s*(?:marks?|points?|pts?\.?)\s*[)\]]|(?<!\b\w)\[\d+\]\s*$", re.IGNORECASE
)
_TRUE_OR_FALSE = re.compile(r"\b(?:true\W+(?:or )?false|t\s*(?:/|or)\s*f)\b", re.IGNORECASE)
_STATEMENTS = re.compile(
    r"^\W*t\w*\W+(?:or )?f\w*\W*$|\b(?:these|each|statements)\b", re.IGNORECASE
)
_PART = re.compile(r"\W*(?:part|section)\s(?!.*(?:instructions|directions))", re.IGNORECASE)
# A sentence, such as a true-or-false statement or "Simplify 6/8.", or a sum.
_COMPLETE = re.compile(r"(?s)[^a-z]\S*\s.*[.!][\"”’')]*$|.*(?:=|\d\s*[-+−×÷x*/]\s*\d)")
_BOLD = re.compile(r"(?<![\w) ])\*\*|(?<= )\*\*(?! )|(?<=[\w)])\*\*(?![\w(])")  # but not 2**3
# What is left where a reader has passed over a formula or a picture.
_HOLE = re.compile(r"[^\W\d_] [.,](?!\s?[.\d])|\b(?:is|of|to|and|by|for|than|equals?) \?|^[.?]$")
_RULED = re.compile(r"[\s_.…=*-]*")
_WRAP = re.compile(r"[^\S\n]*\n[^\S\n]*(?=(.*))")
_WIDE = re.compile(r"([^\S\r\n]{80})[^\S\r\n]+")  # would take other patterns quadratic time
_ITEMS_AT_MOST = 2_000
_SKIP_AT_MOST = 3  # numbers, where a teacher has deleted questions


@dataclass(frozen=True)
class Item:
    number: str
    stem: str
    options: tuple[str, ...]


@dataclass(frozen=True)
class Paper:
    """`left_out` holds the lines that belong to no item: a title, instructions, an answer key."""

    items: list[Item]
    left_out: list[str]
    is_regrouped: bool = False

    @property
    def warnings(self) -> list[str]:
        """Signs that the split is not the one that was meant."""
        found = []
        if 3 * _complete(self) <= 2 * len(self.items):
            found.append(
                "Many items have no question and no options. If some of them are options, give "
                "them letters or indent them."
            )
        if self.is_regrouped:
            found.append(
                "Questions and options share one list of numbers, so the questions were numbered "
                "afresh. If the split is wrong, give the options letters or indent them."
            )
        if holed := [i.number for i in self.items if _HOLE.search(i.stem) or "" in i.options]:
            found.append(
                "Formulas and pictures are not read, and one seems to be missing from "
                f"question{'s' * (len(holed) > 1)} {', '.join(holed)}. Only the words are checked."
            )
        asking = (line for line in self.left_out if line.endswith("?") and len(line) < 300)
        if lost := [line for line in asking if not _heads_statements(line)]:
            found.append(f"A line that was left out may be a question. Number it: {lost[0]}")
        numbers = [int(item.number) for item in self.items if item.number.isdigit()]
        if gaps := [a + 1 for a, b in pairwise(numbers) if b > a + 1]:
            found.append(f"There is no question {gaps[0]}. If there should be, check its number.")
        return found


class _Numbered(NamedTuple):
    """A line that starts with a number. `text` is what follows that."""

    line: int
    number: str
    style: tuple[int, str]
    text: str

    @property
    def value(self) -> int:
        return int(self.number.rpartition(".")[2])


def as_typed(document: Document) -> str:
    """The text with its numbers and bullets put back, and a # before each other heading."""
    if not document.blocks:
        return document.text
    lines = []
    for block in document.blocks:
        is_item = block.kind == "item"
        marker = block.marker or ("#" if block.kind == "heading" else "")
        gap = "" if is_item and (block.level > 1 or not marker[:1].isdigit()) else "\n"
        indent = "    " * (block.level - 1) * is_item
        lines.append(f"{gap}{indent}{marker} {document.text[block.start : block.end]}")
    return re.sub(r"(?m)^ (?=\S)", "", "\n".join(lines)).strip()


def split_test(text: str) -> Paper:
    r"""
    >>> split_test("Quiz\n1. What melts?\n   a) ice  b) sand\n2. Explain why.").items
    [Item(number='1', stem='What melts?', options=('ice', 'sand')), Item(number='2', stem='Explain why.', options=())]
    """  # noqa: E501
    plain = text.replace("\ufeff", "").replace("\u00a0", " ")
    plain = _BOLD.sub("", plain)  # Markdown may be pasted as plain text
    plain = _WIDE.sub(r"\1", plain.expandtabs(4))
    lines, key = _without_key(plain.splitlines())
    paper = _likeliest_paper(lines)
    if not _complete(paper):
        raise DocumentError(
            "No questions were found. Start each on a new line, with a number such as 1. or Q1."
        )
    check(len(paper.items), _ITEMS_AT_MOST, "questions")
    left_out = (line.strip().lstrip("# ") for line in (*paper.left_out, *key))
    return replace(paper, left_out=[line for line in left_out if not _RULED.fullmatch(line)])


def _likeliest_paper(lines: list[str]) -> Paper:
    papers = [_numbered_paper(lines, numbering) for numbering in _NUMBERINGS]
    paper = max(papers, key=_questions)
    if not paper.items and _is_sound(bulleted := _numbered_paper(_counted(lines), _NUMBERINGS[1])):
        paper = bulleted
    if not _is_sound(paper):
        # Its numbers may be those of options. True-or-false statements ask nothing either.
        unnumbered = _unnumbered_paper(lines)
        if not paper.items or _with_options(unnumbered) > _with_options(paper):
            paper = unnumbered
    if all(_may_be_heading(item.stem) for item in paper.items):  # over statements or sums
        paper = max(paper, *papers, key=_complete)
    return paper if _is_sound(paper) else _regrouped(paper)


def _questions(paper: Paper) -> int:
    return sum(map(_is_question, paper.items))


def _is_question(item: Item) -> bool:
    return bool(item.stem) and (bool(item.options) or asks(item.stem))


def _complete(paper: Paper) -> int:
    """How many items could stand alone, though they may ask nothing."""
    return sum(_is_question(item) or bool(_COMPLETE.match(item.stem)) for item in paper.items)


def _regrouped(paper: Paper) -> Paper:
    """With options put under their questions, where one list has numbered them all.

    Markdown and Word both do that to numbered options that are not indented.
    """
    items = paper.items
    heads = [place for place, item in enumerate(items) if asks(item.stem) or item.stem[-1:] == ":"]
    if heads[:1] != [0] or _with_options(paper) or any(map(_TRUE_OR_FALSE.search, paper.left_out)):
        return paper
    groups = [
        Item(str(number), items[start].stem, tuple(item.stem for item in items[start + 1 : end]))
        for number, (start, end) in enumerate(pairwise([*heads, len(items)]), 1)
    ]
    choices = [item for item in groups if item.options]
    if not choices or not all(map(_is_choice, choices)):
        return paper
    return replace(paper, items=groups, is_regrouped=True)


def _is_choice(item: Item) -> bool:
    """Whole sentences are options only under a stem that calls for some."""
    calls = item.stem.endswith(":") or re.search(r"(?i)(?:^|[.,] )which\b", item.stem)
    return len(item.options) in HOW_MANY and bool(
        calls or not all(map(_COMPLETE.match, item.options))
    )


def _is_sound(paper: Paper) -> bool:
    return 3 * _questions(paper) > 2 * len(paper.items)


def _with_options(paper: Paper) -> int:
    return sum(bool(item.options) for item in paper.items)


def _counted(lines: list[str]) -> list[str]:
    """With a number in place of each outer bullet."""
    numbers = count(1)
    return [re.sub(f"^{BULLET}", lambda _: f"{next(numbers)}. ", line) for line in lines]


def _without_key(lines: list[str]) -> tuple[list[str], list[str]]:
    has_begun = False
    for place, line in enumerate(lines):
        if has_begun and _opens_key(line, "".join(lines[place + 1 : place + 4])):
            return lines[:place], lines[place:]
        has_begun = has_begun or opens_option(line) or (asks(line) and not _RUBRIC.search(line))
    return lines, []


def _opens_key(line: str, following: str) -> bool:
    """A bare "Key" may head a diagram's legend, and "Answers:" one question's options."""
    if not _KEY.fullmatch(line) or opens_option(line) or _RUBRIC.search(line):
        return bool(_KEY_LINE.fullmatch(line))
    return len(line.strip("#: ").split()) > 1 or bool(re.match(r"\W*(?i:q\w*\W*)?1\b", following))


def _numbered_paper(lines: list[str], numbering: re.Pattern[str]) -> Paper:
    numbered = [
        _Numbered(place, found["number"], _style(found), line[found.end() :].strip())
        for place, line in enumerate(lines)
        if (found := numbering.match(line)) and not _follows_label(lines, place)
    ]
    starts = _item_starts(lines, _after_instructions(lines, numbered))
    items: list[Item] = []
    left_out = lines[: starts[0].line if starts else None]
    for start, end in pairwise([*(start.line for start in starts), len(lines)]):
        head = starts[len(items)]
        item, rest = _item(head.number, [head.text, *lines[start + 1 : end]])
        items.append(item)
        left_out += rest
    return Paper([item for item in items if item.stem or item.options], left_out)


def _follows_label(lines: list[str], place: int) -> bool:
    """In a table, the option "2" is in the cell after its letter."""
    above = "".join(lines[max(place - 2, 0) : place]).strip()
    return bool(re.fullmatch(r"\(?[A-Ka-k][.)]?", above))


def _style(found: re.Match[str]) -> tuple[int, str]:
    # Numbers that are aligned on the right differ by a space or two.
    return len(found["indent"]) // 2, f"{found['open'].strip().lower()}0{found['close'].strip()}"


def _after_instructions(lines: list[str], numbered: list[_Numbered]) -> list[_Numbered]:
    """Without a first list of instructions, after which the count starts again."""
    again = next((n for n, each in enumerate(numbered) if n and each.value == 1), 0)
    if again < 2 or numbered[again - 1].style != numbered[0].style:
        return numbered
    first = lines[numbered[0].line : numbered[again - 1].line + 1]
    lettered = any(opens_option(line) and not line.strip()[0].isdigit() for line in first)
    above = [line for line in lines[: numbered[0].line] if line.strip()][-1:]
    is_rubric = any(map(_RUBRIC.search, [*above, *first]))
    is_part = any(_PART.match(line) or _TRUE_OR_FALSE.search(line) for line in above)
    is_question = lettered or is_part or any("?" in line for line in first)
    return numbered[again:] if is_rubric and not is_question else numbered


def _item_starts(lines: list[str], numbered: list[_Numbered]) -> list[_Numbered]:
    """The numbered lines that start items, as against those in a list inside an item."""
    starts, inner = numbered[:1], None
    for place, this in enumerate(numbered[1:], 1):
        last, following = starts[-1], numbered[place + 1 : place + 2]
        between = lines[numbered[place - 1].line + 1 : this.line]
        is_new_part = any(map(_SECTION.match, between))
        is_deeper = this.style[0] > last.style[0] + (len(last.number) > len(this.number))
        if "." in this.number or this.style[1][0].isalpha():  # 2.1, or Question 3
            is_item = True
        elif inner and this.value == inner.value + 1 and this.style == inner.style:
            is_item = this.style == last.style and _outranks(this, last, inner, following, lines)
            is_item = is_item or is_new_part
        elif this.value == 1:
            has_options = inner is not None or any(map(opens_option, between))
            is_item = not is_deeper and (is_new_part or (has_options and this.style == last.style))
        else:
            is_near = 0 <= this.value - last.value <= _SKIP_AT_MOST
            is_apart = not lines[this.line - 1].strip() or opens_option(lines[this.line - 1])
            is_item = this.value == last.value + 1 or (
                this.style == last.style and (is_near or is_apart)
            )
        if is_item:
            starts.append(this)
            inner = None
        elif this.value == (inner.value + 1 if inner else 1) or this.value == 1:
            inner = this
    return starts


def _outranks(
    this: _Numbered,
    last: _Numbered,
    inner: _Numbered,
    following: Sequence[_Numbered],
    lines: list[str],
) -> bool:
    """Whether a 5 after options 1 to 4 of question 4 starts question 5."""
    if this.value != last.value + 1 or any(each.value == this.value for each in following):
        return False
    below = lines[this.line + 1 : following[0].line if following else None]
    if any(each.value == 1 for each in following) and not any(map(_SECTION.match, below)):
        return True
    is_asking = asks(" ".join([this.text, *below[:1]])) and not asks(inner.text)
    return is_asking and inner.value > 1


def _item(number: str, lines: list[str]) -> tuple[Item, list[str]]:
    """An item, and the lines under it that are not part of it."""
    lines = [_POINTS.sub("", line).rstrip() for line in lines]
    lines = ["" if _RULED.fullmatch(line) else line for line in lines]
    begun = next((place for place, line in enumerate(lines) if line), 0)
    ends = (
        place
        for place, line in enumerate(lines)
        if place > begun and (_ANSWER.match(line) or _opens_section(line))
    )
    end = next(ends, len(lines))
    parts = split_options("\n".join(lines[:end]))
    return Item(number, _unwrapped(parts.stem), parts.options), parts.rest.split("\n") + lines[end:]


def _opens_section(line: str) -> bool:
    """A stem may wrap just before "directions"."""
    return bool(_SECTION.match(line)) and not (opens_option(line) or line.lstrip()[0].islower())


def _unwrapped(stem: str) -> str:
    paragraphs = re.split(r"\n\s*\n", re.sub(rf"^\s*(?:{BULLET}|#+\s)", "", stem).strip())
    return "\n\n".join(
        _WRAP.sub(lambda wrap: "\n\n" if opens_option(wrap[1]) else " ", paragraph).strip()
        for paragraph in paragraphs
    )


def _unnumbered_paper(lines: list[str]) -> Paper:
    items: list[Item] = []
    left_out: list[str] = []
    for chunk in _chunks(lines):
        head = _heading_lines(chunk, is_first=not items)
        item, rest = _item(str(len(items) + 1), chunk[head:])
        is_question = item.stem and (item.options or item.stem.endswith("?") or asks(chunk[head]))
        is_prose = not item.options and len(item.stem.split()) > 80
        items += [item] if is_question and not is_prose else []
        left_out += chunk[:head] + rest if item in items[-1:] else chunk
    return Paper(items, left_out)


def _chunks(lines: list[str]) -> Iterator[list[str]]:
    """An unnumbered item ends with its options, or with a question that has none."""
    chunk: list[str] = []
    above, depth = "", 0
    for line in lines:
        indent = len(line) - len(line.lstrip())
        is_option = opens_option(line) and not (indent < depth and opens_option(above))
        is_wrapped = chunk and chunk[-1].strip() and line.lstrip()[:1].islower()
        if line.strip() and not is_option and not is_wrapped and not _ANSWER.match(line):
            is_closed = opens_option(above) or above.rstrip().endswith("?") or _ANSWER.match(above)
            if is_closed or split_options(above).options:
                yield chunk
                chunk = []
        chunk.append(line)
        if line.strip() and not (is_wrapped and not is_option):
            above, depth = line, indent
    yield chunk


def _may_be_heading(stem: str) -> bool:
    return _heads_statements(stem) or not (asks(stem) or stem.endswith(":"))


def _heads_statements(line: str) -> bool:
    """As "Are these true or false?" does, which is no question of its own."""
    return bool(_TRUE_OR_FALSE.search(line) and _STATEMENTS.search(line))


def _heading_lines(chunk: list[str], is_first: bool) -> int:
    """How many lines of title and instructions come before the stem."""
    stem = [n for n, line in enumerate(chunk) if line.strip() and not opens_option(line)]
    found = [
        place
        for place in stem
        if (_SECTION.match(chunk[place]) or (is_first and _RUBRIC.search(chunk[place])))
        and not chunk[place].rstrip().endswith("?")
    ]
    is_titled = is_first and len(stem) > 1 and re.fullmatch(r"[^.?!]{1,45}", chunk[stem[0]])
    last = max(found, default=stem[0] if is_titled else -1)
    return next((n for n in range(last + 1, len(chunk)) if chunk[n].strip()), max(last, 0))
