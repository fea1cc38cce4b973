"""PDF, whose paragraphs must be worked out from where the lines stand."""

import re
from collections import Counter
from collections.abc import Iterator
from itertools import pairwise

from difficulty.readers.assembly import Paragraph, Run
from difficulty.readers.hyphens import WORD, is_one_word
from difficulty.readers.markers import TYPED
from difficulty.readers.pdf_lines import Line, pages_of_lines
from difficulty.readers.pdf_margins import body_lines

_CLOSED = re.compile(r"""[.!?:]["'”’)]*$""")
_BROKEN = re.compile(r"([^\W\d_]+)[-‐]$")
_HEADING_SIZE = 1.12
_NEARBY = 5


def read(data: bytes) -> Iterator[Paragraph]:
    pages = pages_of_lines(data)
    size = _body_size([line for page in pages for line in page])
    lines = _without_code([line for line in body_lines(pages, size) if line.text])
    vocabulary = {word for line in lines for word in WORD.findall(line.text.lower())}
    groups = list(_grouped(lines))
    sizes = sorted({group[0].size for group in groups if _is_heading(group, size)}, reverse=True)
    for group in groups:
        paragraph = Paragraph(f"page {group[0].page}", runs=_joined(group, vocabulary))
        if _is_heading(group, size):
            paragraph.kind, paragraph.level = "heading", sizes.index(group[0].size) + 1
        yield paragraph


def _body_size(lines: list[Line]) -> float:
    sizes: Counter[float] = Counter()
    for line in lines:
        sizes[line.size] += len(line.text)
    return sizes.most_common(1)[0][0]


def _without_code(lines: list[Line]) -> list[Line]:
    """Typewriter type is code, unless the text itself is set in it."""
    prose = [line for line in lines if not line.fixed_width]
    return prose if len(prose) > len(lines) / 2 else lines


def _is_heading(group: list[Line], size: float) -> bool:
    first, last = group[0], group[-1]
    is_label = all(line.bold for line in group) and not _CLOSED.search(last.text)
    is_item = TYPED.match(first.text)
    return len(group) <= 3 and (first.size >= _HEADING_SIZE * size or (is_label and not is_item))


def _grouped(lines: list[Line]) -> Iterator[list[Line]]:
    leading = _leading(lines)
    group: list[Line] = []
    for place, line in enumerate(lines):
        nearby = lines[max(0, place - _NEARBY) : place + _NEARBY]
        if group and _starts_paragraph(group, line, nearby, leading):
            yield group
            group = []
        group.append(line)
    if group:
        yield group


def _leading(lines: list[Line]) -> float:
    """The step from line to line inside a sentence, in units of the type's size."""
    steps = Counter(
        round((above.baseline - line.baseline) / line.size, 1)
        for above, line in pairwise(lines)
        if line.text[0].islower() and not TYPED.match(line.text) and above.baseline > line.baseline
    )
    return steps.most_common(1)[0][0] if steps else 1.2


def _starts_paragraph(group: list[Line], line: Line, nearby: list[Line], leading: float) -> bool:
    above = group[-1]
    step = (above.baseline - line.baseline) / line.size if above.page == line.page else None
    is_closed, is_full = bool(_CLOSED.search(above.text)), _is_full(above, line, nearby)
    is_spaced = step is not None and step > leading + 0.25
    if abs(above.size - line.size) > 0.08 * line.size:
        return True
    if step is not None and abs(step) < 0.5:  # side by side: cells, or a justified line's halves
        in_column = sum(abs(other.left - line.left) < 1 for other in nearby) > 1
        return in_column or not line.text[0].islower() or bool(TYPED.match(line.text))
    if TYPED.match(line.text):
        # A wrap can also put a dash or "12." at the start of a line.
        return is_closed or is_spaced or not is_full or bool(TYPED.match(group[0].text))
    if line.text[0].islower() and not is_closed:
        return is_spaced and not is_full
    is_indented = line.size * 0.8 < line.left - above.left < line.size * 5
    is_hanging = len(group) == 1 and bool(TYPED.match(above.text))
    return (
        is_spaced
        or not is_full
        or (is_closed and is_indented and not is_hanging)
        or (all(member.bold for member in group) and not line.runs[0][1])
    )


def _is_full(above: Line, line: Line, nearby: list[Line]) -> bool:
    """Whether the next line's first word would not have fitted."""
    edge = max(other.right for other in nearby if abs(other.left - above.left) < 5 * above.size)
    word = (line.right - line.left) * (len(line.text.split()[0]) + 1) / len(line.text)
    is_long = above.right - above.left > 12 * above.size
    return is_long and above.right + 1.2 * word + above.size > edge


def _joined(group: list[Line], vocabulary: set[str]) -> list[Run]:
    runs = list(group[0].runs)
    for above, line in pairwise(group):
        while not runs[-1][0].strip():
            runs.pop()
        text, bold = runs.pop()
        text = text.rstrip()
        before, after = _BROKEN.search(above.text), WORD.match(line.text)
        if before and after and is_one_word(before[1], after[0].split("-")[0], vocabulary):
            text = text[:-1]
        elif not re.search(r"\S[-‐–—\u00ad]$", above.text):
            text += " "
        runs += [(text, bold), *line.runs]
    return runs
