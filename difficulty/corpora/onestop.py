"""OneStopEnglish (Vajjala and Lučić, 2018): 189 news articles, each at three levels."""

import csv
import io
import re
from pathlib import PurePosixPath

from wordfreq import zipf_frequency

from difficulty.core.document import Document
from difficulty.core.progress import track
from difficulty.corpora.corpus import Corpus, Example
from difficulty.corpora.manifest import Manifest

LEVELS = ("advanced", "intermediate", "elementary")
# One file kept only the low byte of each character.
_LOW_BYTES = str.maketrans(
    "\x13\x14\x18\x19\x1c\x1d\xac\x00\x01\x02\x03\x08", "–—‘’“”€\u0300\u0301\u0302\u0303\u0308"
)
_LOST_LIGATURE = re.compile(r"\brst\b|dif cult")
_FRAGMENT = re.compile(r"(?<![\w’'])[a-z]{2,}\b")
_SPACED_LIGATURE = re.compile(r"\b([A-Za-z]*f[il]) ([a-z]+)")
_GAP = re.compile(r"([A-Za-z]*) (?=([a-z]+))")


def load() -> Corpus:
    """Read the CSV copy: the repository's text files give the level away."""
    manifest, examples = Manifest("onestop"), []
    for path, facts in track(manifest.files.items(), "Reading OneStopEnglish"):
        table = manifest.fetch(path).read_bytes().decode(facts["encoding"]).translate(_LOW_BYTES)
        table = _SPACED_LIGATURE.sub(_rejoin, table)
        if table.count("fi") <= len(_LOST_LIGATURE.findall(table)):
            table = restore_ligatures(table)
        header, *rows = csv.reader(io.StringIO(table, newline=""))
        group = PurePosixPath(path).stem.strip()
        for label, level in enumerate(LEVELS):
            column = [cell.strip().lower() for cell in header].index(level)
            paragraphs = (" ".join(row[column].split()) for row in rows)
            text = "\n\n".join(filter(None, paragraphs))
            examples.append(Example(Document(f"{group}/{level}", text), group, label))
    return Corpus("onestop", LEVELS, examples, "OneStopEnglish (Vajjala and Lučić, 2018).")


def _rejoin(match: re.Match[str]) -> str:
    """Close the gap in "fi rst", and not the one in "sci-fi film"."""
    word = match[1] + match[2]
    return word if zipf_frequency(word, "en") > 1 else match[0]


def restore_ligatures(text: str) -> str:
    """Mend a text in which each "fi" and "fl" has become a space, or nothing.

    >>> restore_ligatures("The  rst of cial is of use. It is dif cult to  y, I nd.")
    'The first official is of use. It is difficult to fly, I find.'
    """

    def mend(match: re.Match[str]) -> str:
        head, tail = match.groups()
        if not head and text[match.start() - 1 : match.start()] not in ' \n"“‘(-':
            return match[0]
        frequency, ligature = max((zipf_frequency(head + f + tail, "en"), f) for f in ("fi", "fl"))
        rarer_part = min(zipf_frequency(head, "en"), zipf_frequency(tail, "en"))
        return head + ligature if frequency > max(rarer_part - 1, 2) else match[0]

    def complete(match: re.Match[str]) -> str:
        whole = max(("fi" + match[0], "fl" + match[0]), key=lambda word: zipf_frequency(word, "en"))
        gain = zipf_frequency(whole, "en") - zipf_frequency(match[0], "en")
        return whole if gain > 1 else match[0]

    return _FRAGMENT.sub(complete, _GAP.sub(mend, text))
