"""One cleaner for textbook prose from any source, so that noise cannot give the source away.

Damage that only one source has, and that cannot be mended, is dropped with its sentence.
"""

import re
import unicodedata
from collections.abc import Iterable

from wordfreq import zipf_frequency

from difficulty.corpora.cnxml import REFERENCE

_FIGURE = rf"(?:{REFERENCE}[a-h]*|\b(?:Figure|Table)s? ?\d+(?:\.\d+)?[a-h]?)"
_POINTING = "shown|illustrated|seen|depicted|summarized|pictured|diagrammed|listed|described"
_REWRITES = [
    (re.compile(pattern), replacement)
    for pattern, replacement in [
        (r"\s+", " "),
        ("[“”]", '"'),
        ("[‘’]", "'"),
        (rf" ?\([^()]*{_FIGURE}[^()]*\)", ""),
        (rf"(?:,? as|, which (?:is|are)) (?:{_POINTING}) in {_FIGURE}(?=\.(?!\d))", ""),
        (rf", (?:as )?(?:{_POINTING}) in {_FIGURE},", ""),
        (r" ?\[\d+(?:[,–-] ?\d+)*\]", ""),
        (" ?— ?| [–-] |--", "—"),
        ("[–−]", "-"),
        (r"(?<=[a-z]{2}\.)(?=[A-Z][a-z])", " "),
        (" ?%", " percent"),
        (r" (?=[,;:)]|\.(?!\d))|(?<=\() ", ""),
    ]
]

# The package's splitter will not start a sentence in lower case, which is how a fragment starts.
_BOUNDARY = re.compile(r"""(?:(?<=[.?!])|(?<=[.?!][")])|(?<=[.?!] \(\d\))|(?<=[.?!] \(\d\d\))) """)
_ABBREVIATION = re.compile(r"(?:\b(?:e\.g|i\.e|vs|spp?|al|Dr|Mrs?|St|U\.S)|(?:^|[ (.])[A-Z])\.$")
_CREDIT = re.compile(r"\(\d\d?\)")
_LONGEST_CAPTION = 6  # sentences

_OPENERS = "The|This|These|There|They|It|In|An|As|If|When|For|Some|Most|Many|Each|However|Although"
_STARTS_WELL = re.compile(r'"?(?:[A-Z]|[a-z]{1,2}[A-Z])')
_ENDS_WELL = re.compile(r'[.!]"?$')
_NOISE = re.compile(
    "|".join(
        [
            r"""[^A-Za-z0-9À-ÖØ-öø-ÿ .,;:!'"()/+—-]""",  # maths, bullets, questions, lost glyphs
            r"\b(?:URL|https?|www|Figures?|Tables?)\b",
            r"(?i:\b(?:chapters?|lessons?|modules?|sections? (?:on|above|below)|click|video)\b)",
            r"\b(?:this|next|previous|following) "
            r"(?:section|figure|table|diagram|image|illustration|photo)\b",
            r"\b(?:equations?|reactions?|pictures?|examples?|shown|listed|described) "
            r"(?:above|below)\b",
            r"\b(?:shown|illustrated|pictured|depicted) (?:in|here|on)\b|\bshown[.,)]|\([Ss]ee ",
            r"\(\d\d?\)|\([a-h]\)|\(\)|\((?:top|bottom|left|right|above|below)\)",
            rf"[\w,:)] (?:{_OPENERS}) [a-z]|[a-z:] A [a-z]+ (?:is|are)\b",  # two run together
            r"\b([A-Z][a-z]+)\)? \1\b",  # a heading, run into the sentence that repeats it
            r"\d \d",  # a range that has lost its dash
            r"^The answers? (?:is|lies?|to th\w+ questions?)\b",  # its question is dropped
            r": [A-Z][a-z]* [a-z]",  # the list or equation after the colon is lost
        ]
    )
)
_FEWEST_WORDS = 4

# Closed lists: splitting at any two known words would also break "microfilament" and "testcross".
_COMPOUND = re.compile(
    r"\b(?:(?i:well|high|low|single|double|five|free|true|slow|fast|life|year|cross|white)"
    r"(?=[a-z]{3})|[A-Za-z]{3,}(?=(?:adapted|bound|celled|containing|coupled|(?<!in)dependent"
    r"|independent|inducing|like|producing|requiring|sensitive|shaped|signaling|sized)\b))([a-z]+)"
)
_RARE = 1.6  # on the Zipf scale


def clean(paragraphs: Iterable[str]) -> str:
    """The whole sentences of running prose, on one line, with one style of quotes and dashes.

    >>> clean(["Moss is ”soft” – and damp (Figure 1.2). of a moss. (7) It has no true roots."])
    'Moss is "soft"—and damp. It has no true roots.'
    """
    sentences = (
        sentence
        for paragraph in paragraphs
        for sentence in _without_captions(_split(_normalise(paragraph)))
    )
    return _COMPOUND.sub(_restore_hyphen, " ".join(filter(_is_prose, sentences)))


def _normalise(text: str) -> str:
    text = unicodedata.normalize("NFKC", text)
    for pattern, replacement in _REWRITES:
        text = pattern.sub(replacement, text)
    return text.strip()


def _split(text: str) -> list[str]:
    sentences: list[str] = []
    for piece in _BOUNDARY.split(text):
        if sentences and _ABBREVIATION.search(sentences[-1]) and not _CREDIT.fullmatch(piece):
            sentences[-1] += f" {piece}"
        else:
            sentences.append(piece)
    return sentences


def _without_captions(sentences: list[str]) -> list[str]:
    """A caption from a PDF has lost its first line, and ends in the number of its credit."""
    kept: list[str] = []
    last_end = 0
    for sentence in sentences:
        if not _CREDIT.fullmatch(sentence):
            kept.append(sentence)
            continue
        recent = range(max(last_end, len(kept) - _LONGEST_CAPTION), len(kept))
        fragments = [index for index in recent if not _STARTS_WELL.match(kept[index])]
        last_end = max(fragments, default=max(last_end, len(kept) - 1))
        del kept[last_end:]
    return kept


def _is_prose(sentence: str) -> bool:
    return bool(
        _STARTS_WELL.match(sentence)
        and _ENDS_WELL.search(sentence)
        and not _NOISE.search(sentence)
        and len(sentence.split()) >= _FEWEST_WORDS
        and sentence.count("(") == sentence.count(")")
        and sentence.count('"') % 2 == 0
    )


def _restore_hyphen(match: re.Match[str]) -> str:
    """A compound that broke at the end of a line has lost its hyphen: "singlecelled"."""
    word, tail = match[0], match[1]
    head = word.removesuffix(tail)
    is_joined = (
        zipf_frequency(word, "en")
        < _RARE
        <= min(zipf_frequency(head, "en"), zipf_frequency(tail, "en"))
    )
    return f"{head}-{tail}" if is_joined else word
