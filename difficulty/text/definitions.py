"""The places where a text says what a term means.

A plain cue, such as "is called", is believed of any word. A weak one, such as a comma, is believed
only of an unfamiliar word, and only if what follows has the shape of a definition.
"""

from collections.abc import Callable, Iterator
from typing import Literal, NamedTuple

from difficulty.text.analysis import Analysis
from difficulty.text.wording import ARTICLES, BE, DASHES, NOUNS, QUOTES, RELATIVES, Wording

How = Literal["definition", "apposition", "parentheses"]


class Definition(NamedTuple):
    """`gloss` holds the tokens that would go if the definition were taken out.

    That is the whole sentence, term and all, if it does nothing but define; otherwise the aside.
    """

    term: range
    gloss: range
    how: How


Found = Iterator[Definition]

_RARE = 3.8
_VAGUE = frozenset(
    """result problem reason example answer thing point question goal aim purpose idea fact truth
    difference advantage disadvantage step way key exception note figure table hint tip warning
    summary source activity exercise today tomorrow yesterday outcome consequence
    singular plural scientist explanation challenge conclusion objective case possibility""".split()
)
_JUDGEMENTS = frozenset(
    """important good great bad major key essential vital crucial critical common useful excellent
    serious significant popular best worst most example examples problem""".split()
)
_SORTS = frozenset(
    """process way name word term kind type form sort study measure amount ability movement act
    state unit group""".split()
)
_HEDGES = frozenset("also often sometimes usually simply just commonly basically now then".split())
_LABELS = frozenset({"term", "word", "phrase"})
_THESE = frozenset({"this", "these", "that", "those", "it", "them", "such"})
_CALLERS = frozenset({"we", "people", "they", "you"})
_POINTERS = frozenset(
    """see figure fig table chapter section page e.g. eg such for like including plural singular
    pronounced from and but although though as in at on by with about not especially if
    except due both this these which to""".split()
)
_INTRODUCERS = frozenset(
    "when if once although though because while since as unless whereas however like".split()
)
_COMMA_CLOSERS = frozenset({",", ";", ":", ")", "—"})
_DASH_CLOSERS = DASHES | {";"}


def definitions(analysis: Analysis) -> list[Definition]:
    """In the order of the text, in time that grows in line with its length.

    >>> from difficulty.text.analysis import analyse
    >>> analysis = analyse("Leaves lose water through stomata (tiny holes).")
    >>> [(analysis.tokens[each.term.start], each.how) for each in definitions(analysis)]
    [('stomata', 'parentheses')]
    """
    found: dict[int, Definition] = {}
    tokens, before = analysis.tokens, range(0)
    for sentence in analysis.sentences:
        if cues := [at for at in sentence if tokens[at] in _CUES]:
            wording, start = Wording(analysis, sentence), sentence.start
            for at in cues:
                for term, gloss, how in _CUES[tokens[at]](wording, at - start):
                    moved = Definition(_moved(term, start), _moved(gloss, start), how)
                    found.setdefault(moved.term.stop, moved)
            if before and _restates(wording) and (last := _last_term(Wording(analysis, before))):
                term = _moved(last, before.start)
                found.setdefault(term.stop, Definition(term, sentence, "definition"))
        before = sentence
    return [found[stop] for stop in sorted(found)]


def _moved(tokens: range, by: int) -> range:
    return range(tokens.start + by, tokens.stop + by)


def _restates(s: Wording) -> bool:
    return s.words[0] in ("this", "that") and s.words[s.past(1, _HEDGES)] == "means"


def _last_term(s: Wording) -> range | None:
    """The term that the next sentence explains, if that starts with "This means"."""
    term = s.term_before(s.end)
    return term if s.frequency(term) < _RARE and not s.is_name(term) else None


def _subject(s: Wording, verb: int) -> range | None:
    """The term, if it is all that stands before the verb in its clause."""
    stop = s.past(verb - 1, _HEDGES, -1) + 1
    if s.words[stop - 1] == ")" and "(" in (near := s.words[max(stop - 8, 0) : stop]):
        stop -= len(near) - near.index("(")
    term = s.term_before(stop)
    if not term and stop in (1, 2) and s.tags[stop - 1] == "VERB" and s.words[0] != "to":
        term = range(stop - 1, stop)  # a noun that the lexicon takes for a verb
    if not term or (len(term) == 1 and s.words[term[0]].removesuffix("s") in _VAGUE):
        return None
    if s.words[term[0]] in _LABELS and len(term) > 1:
        return term[1:]
    start = s.opening(term)
    if s.words[start - 1] in _LABELS or (start == 1 and s.words[0] == "to"):
        return term
    is_joined = s.words[start - 1] in ("and", "while", "but", "whereas") and (
        s.words[start - 2] == "," and "," not in s.words[max(start - 5, 0) : start - 2]
    )
    is_led_into = s.words[start - 1] == "," and start < 6 and s.tags[0] in ("ADP", "ADV")
    opens = start == 0 or s.words[start - 1] in (";", ":") or is_joined or is_led_into
    # The lexicon takes a few rare words, such as "Magma", for names.
    may_be_noun = term == range(1) and s.frequency(term) < 3.4 and "who" not in s.words
    is_person = s.is_name(term) and s.words[start] not in ARTICLES and not may_be_noun
    return term if opens and not is_person else None


def _shape(s: Wording, start: int) -> int:
    """How like a definition the words from here are, from 0 to 2.

    "A small organ" has 1. "An organ that pumps blood" has 2, as has "when water boils".
    """
    if s.words[start] in ("when", "how", "what", "where", "anything", "something", "someone"):
        return 2
    if s.words[start] == "one" and s.words[start + 1] in (*RELATIVES, "in", "with"):
        return 2
    noun = s.noun_after(start + 2 * (s.words[start : start + 2] == ["all", "the"]))
    if noun is None or s.words[start] in ("this", "these", "that", "no", "some", "another"):
        return 2 if s.words[start : start + 2] in (["another", "word"], ["another", "name"]) else 0
    after = s.words[noun + 1 : noun + 7]
    is_narrowed = not RELATIVES.isdisjoint(after) or (
        s.tags[noun + 1] == "VERB" and s.is_participle(noun + 1)
    )
    if not _JUDGEMENTS.isdisjoint(s.words[start : noun + 1]):
        return int(is_narrowed)
    is_action = s.words[noun].endswith("ing") and after[0] == "of"
    return 2 if is_narrowed or is_action or not _SORTS.isdisjoint(s.words[start : noun + 1]) else 1


def _copula(s: Wording, at: int) -> Found:
    """As in "Osmosis is the movement of ...", and "The gas that plants give off is oxygen"."""
    start = s.past(at + 1, _HEDGES - {"also"})
    if term := _subject(s, at):
        if s.words[start] == "defined" or s.words[start : start + 2] == ["short", "for"]:
            yield Definition(term, s.whole, "definition")
            return
        is_particular = s.words[term.start - 1] == "the" and s.frequency(term) > 5
        needed = 1 if s.is_unfamiliar(term) else 3 if is_particular else 2
        is_process = needed == 1 and s.words[term[-1]].endswith(("sis", "tion", "sion", "ism"))
        is_verb = s.words[0] == s.words[start] == "to" or (
            is_process and s.words[start].endswith("ing") and s.tags[start + 1] in ("DET", "NOUN")
        )
        if (is_verb or _shape(s, start) >= needed) and s.end - start > 1:
            yield Definition(term, s.whole, "definition")
            return
    is_last = s.end - at < 6 and (term := s.term_after(start)) and term.stop == s.end
    if (
        is_last
        and term
        and s.tags[term[-1]] == "NOUN"
        and s.frequency(term) < _rarity_needed(s, at)
    ):
        yield Definition(term, s.whole, "definition")


def _rarity_needed(s: Wording, verb: int) -> float:
    """How rare a term after "is" must be, for the words before to count as its definition."""
    subject = s.words[:verb]
    if s.words[1] in ("word", "name", "term") and "for" in subject:
        return 9
    if s.tags[0] not in ("DET", "NOUN", "ADJ") or not _VAGUE.isdisjoint(subject[:3]):
        return 0
    if not RELATIVES.isdisjoint(subject[1:8]) or (s.words[0] in ("this", "these") and verb < 4):
        return _RARE
    return 3 if s.words[0] in ARTICLES and 4 < verb < 12 and s.words[verb + 1] in ARTICLES else 0


def _meaning(s: Wording, at: int) -> Found:
    """As in "Porous means ...", "refers to", "stands for"."""
    follower = {"refers": "to", "refer": "to", "stands": "for"}.get(s.words[at])
    if s.words[at + 1] == (follower or s.words[at + 1]) != "of" and (term := _subject(s, at)):
        is_consequence = s.words[at + 1] == "that" or s.words[at] == "mean"
        if s.is_unfamiliar(term) or not is_consequence:
            yield Definition(term, s.whole, "definition")


def _event(s: Wording, at: int) -> Found:
    """As in "Erosion happens when wind moves soil"."""
    if s.words[at + 1] == "when" and (term := _subject(s, at)) and s.is_unfamiliar(term):
        yield Definition(term, s.whole, "definition")


def _names(s: Wording, start: int) -> Iterator[range]:
    """The one or two names in "called a vacuole or a sac"."""
    term = s.term_after(start)
    if term and not (s.is_name(term) and s.words[s.opening(term)] != "the"):
        yield term
        after = s.past(term.stop, QUOTES | {","})
        other = s.term_after(after + 1) if s.words[after] == "or" else None
        if other and s.tags[other.stop] in ("PUNCT", "") and s.words[other.start - 1] not in QUOTES:
            yield other


def _called(s: Wording, at: int) -> Found:
    """As in "This is called osmosis", and "tiny holes called stomata"."""
    link = {"known": ["as"], "referred": ["to", "as"]}.get(s.words[at], [])
    start = at + 1 + len(link)
    if s.words[at + 1 : start] != link:
        return
    before = at - 1
    while at - before < 4 and (s.tags[before] == "ADV" or s.words[before] in _HEDGES):
        before -= 1
    is_passive = s.words[before] in BE or s.words[before] in ("it's", "they're", "'s")
    is_main = is_passive and s.words[before - 1] not in ("which", "what")
    before -= 2 * (is_passive and not is_main)
    if s.words[before] in (",", "(") and s.frequency(first := s.term_before(before)) < _RARE:
        # "Transpiration, also called water loss": each name explains the other.
        end = s.aside_end(start, _COMMA_CLOSERS)
        if end and not s.is_name(first) and s.words[before + 1] != "which":
            how: How = "apposition" if s.words[before] == "," else "parentheses"
            yield Definition(first, _closed(s, before, end), how)
    for term in _names(s, start):
        if is_main:
            yield Definition(term, s.whole, "definition")
        elif s.words[before] == "(":
            yield Definition(term, range(s.description_before(before), start), "parentheses")
        elif s.words[before] == "," or is_passive or link or _is_reduced(s, before, term):
            described = s.description_before(before + (s.words[before] != ","))
            yield Definition(term, range(max(described, 0), start), "apposition")


def _is_reduced(s: Wording, before: int, term: range) -> bool:
    """Whether it is "a layer called the crust", not "the teacher called the police"."""
    if s.tags[before] in ("PRON", "PROPN", "AUX", "CCONJ", "") or s.words[before] in ("has", "had"):
        return False
    is_subject = s.description_before(before + 1) == 0 and s.words[term.start - 1] in ARTICLES
    return not is_subject or s.is_unfamiliar(term) or s.words[0] != "the"


def _call(s: Wording, at: int) -> Found:
    """As in "We call this osmosis", "Scientists call these holes stomata" and "what we call"."""
    caller = s.past(at - 1, _HEDGES, -1)
    if s.words[caller] not in _CALLERS and not s.words[caller].endswith(("ists", "ers", "ors")):
        return
    if s.words[caller - 1] in ("what", "which", "that") or s.tags[caller - 1] == "NOUN":
        for term in _names(s, at + 1):
            yield Definition(term, range(s.description_before(caller), at + 1), "apposition")
    elif s.words[at + 1] in _THESE or s.words[at + 1] in ARTICLES:
        stop = s.aside_end(at, _COMMA_CLOSERS) or at
        term = s.term_before(stop)
        if len(term) > 1 and s.words[term.start - 1] not in ARTICLES | QUOTES:
            # What is named runs straight on into its name, and ends at its first noun.
            noun = next((place for place in term[:-1] if s.tags[place] in NOUNS), None)
            is_named = noun is not None and (
                s.words[noun] in _SORTS or s.words[noun].endswith("s") or term.start > at + 2
            )
            term = range(noun + 1, term.stop) if noun is not None and is_named else term
        is_pointed_at = s.words[at + 1] in _THESE
        if term and term.start > at + 1 and (is_pointed_at or s.is_unfamiliar(term)):
            yield Definition(term, s.whole, "definition")


def _restatement(s: Wording, start: int) -> int:
    """`_shape`, for an aside that opens with "which is", "meaning", "that is" or the like."""
    first, second = s.words[start : start + 2]
    if first in ("meaning", "i.e.") or (first, second) in (("which", "means"), ("in", "other")):
        return 2
    if s.words[start : start + 3] == ["that", "is", ","]:
        return 2
    if first in ("which", "who") and second in ("is", "are"):
        return _shape(s, start + 2)
    return 0


def _describes_name(s: Wording, start: int) -> bool:
    """As in "the Equator (the line round the middle of the Earth)", and not "Tom (a friend)"."""
    return _restatement(s, start) > 0 or (
        s.words[start] in ARTICLES
        and _shape(s, start) > 0
        and ")" not in s.words[start : start + 4]
    )


def _closed(s: Wording, mark: int, end: int) -> range:
    """An aside with its marks, less the sentence's own full stop."""
    return range(mark, end + (end < s.end and s.words[end] not in (";", ":")))


def _comma(s: Wording, at: int) -> Found:
    first = s.words[at + 1]
    may_open = first in _ASIDE_OPENERS or (
        s.tags[at - 1] == "NOUN" and (s.tags[at + 1] == "ADJ" or first.endswith("s"))
    )
    if not may_open or not (term := s.term_before(at)):
        return
    if s.is_name(term) and not (first == "which" and _describes_name(s, at + 1)):
        return
    if (end := s.aside_end(at + 1 + 3 * (first in ("that", "i.e.", "in")), _COMMA_CLOSERS)) is None:
        return
    if first == "or":
        yield from _alternative(s, term, at, end)
    elif shape := _restatement(s, at + 1):
        if s.is_unfamiliar(term) or (shape == 2 and s.words[at + 2] in ("is", "are")):
            yield Definition(term, _closed(s, at, end), "apposition")
    elif s.is_unfamiliar(term) and _is_apposition(s, term, range(at + 1, end)):
        yield Definition(term, _closed(s, at, end), "apposition")


def _is_apposition(s: Wording, term: range, aside: range) -> bool:
    """Neither the main clause after an opening phrase, nor the next item of a list."""
    if s.tags[term[-1]] in ("ADJ", "ADV") or len(aside) < 3 or s.is_clause(aside):
        return False
    if s.words[aside.start] in RELATIVES or not (shape := _shape(s, aside.start)):
        return False
    start, follower = s.opening(term), s.words[aside.stop + 1]
    is_first_comma = "," not in s.words[max(start - 20, 0) : start]
    if is_first_comma and (s.tags[0] == "ADP" or s.words[0] in _INTRODUCERS):
        is_described = shape == 2 or "of" in s.words[aside.start : aside.stop]
        return aside.stop < s.end and is_described and follower not in ("and", "or", "which")
    is_listed = (
        (s.words[start - 1] == "," and s.tags[start - 2] in NOUNS and s.tags[0] != "ADP")
        or follower in ("and", "or", *ARTICLES)
        or "and" in s.words[aside.start : aside.start + 4]
    )
    if s.words[aside.start] in ARTICLES:
        return shape == 2 or not is_listed
    noun = s.noun_after(aside.start) or 0
    if noun > aside.start and s.tags[aside.start] == "ADJ":
        return shape == 2 or (not is_listed and s.tags[noun + 1] == "ADP")
    is_before_verb = start == 0 and s.tags[aside.stop + 1] in ("VERB", "AUX")
    return not is_listed and (shape == 2 or is_before_verb)


def _alternative(s: Wording, term: range, at: int, end: int) -> Found:
    """As in "transpiration, or water loss". The rarer side is the term."""
    start = s.description_before(at)
    is_list = "," in s.words[max(start - 3, 0) : start] and s.tags[0] not in ("ADP", "ADV")
    is_list |= s.words[start - 1] == "," and start > 4
    aside = range(at + 2, end)
    if is_list or not aside or s.tags[at + 2] in ("PRON", "ADP", "ADV", "AUX"):
        return
    if len(aside) > 3 and s.is_clause(aside):
        return
    yield from _either_way(s, term, aside, _closed(s, at, end), "apposition")


def _either_way(s: Wording, term: range, aside: range, gloss: range, how: How) -> Found:
    """The aside is the term if it is one phrase, and rarer than the words before it."""
    other = s.term_after(aside.start)
    is_phrase = bool(other) and s.past(other.stop, QUOTES) >= aside.stop
    if is_phrase and s.frequency(other) < s.frequency(term) and s.is_unfamiliar(other):
        if not s.is_name(other):
            yield Definition(other, range(s.description_before(gloss.start), aside.start), how)
    elif s.is_unfamiliar(term) and not (is_phrase and s.is_name(other)):
        yield Definition(term, gloss, how)


def _bracket(s: Wording, at: int) -> Found:
    end = s.aside_end(at + 1, frozenset(")"))
    if end is None or s.words[end] != ")" or not (term := s.term_before(at)):
        return
    start = at + 1 + (s.words[at + 1] == "or")
    aside, gloss = range(start, end), range(at, end + 1)
    if len(aside) == 1 and s.tokens[start].removesuffix("s").isupper() and len(s.words[start]) > 1:
        yield Definition(aside, range(s.description_before(at), start), "parentheses")
    elif not aside or s.words[start] in ("called", "also", "known"):
        return
    elif s.is_name(term):
        if _describes_name(s, start):
            yield Definition(term, gloss, "parentheses")
    elif _restatement(s, start) or (s.words[start] in (*ARTICLES, "when", "how") and aside[2:]):
        yield Definition(term, gloss, "parentheses")
    elif s.words[start] not in _POINTERS and s.words[start][0].isalpha() and s.words[start][1:]:
        is_list = s.words[start:end].count(",") > 1
        if not is_list and not any(word[0].isdigit() for word in s.words[start:end]):
            yield from _either_way(s, term, aside, gloss, "parentheses")


def _dash_or_colon(s: Wording, at: int) -> Found:
    """As in "Osmosis: the movement of ...", and "by osmosis — the movement of ... — and so"."""
    start = s.past(at + 1, DASHES)
    if not (term := s.term_before(at)) or s.end - start < 2:
        return
    if s.words[term[-1]] in _VAGUE or s.is_name(term) or s.tags[start] == "NUM":
        return
    if s.opening(term) == 0 and s.words[term[0]] not in _VAGUE:
        is_entry = not s.is_clause(range(start, s.end)) and _shape(s, start)
        is_closed = not DASHES.isdisjoint(s.words[start : start + 40])
        if not is_closed and (is_entry or s.frequency(term) < _RARE):
            yield Definition(term, s.whole, "definition")
            return
    end = s.aside_end(start, _DASH_CLOSERS)
    if end is None or not s.is_unfamiliar(term):
        return
    shape = 0 if s.is_clause(range(start, end)) else _shape(s, start)
    is_list = s.words[start:end].count(",") > 1 or (s.words[at] == ":" and "and" in s.words[at:end])
    if _restatement(s, start) or shape == 2 or (shape and not is_list):
        yield Definition(term, _closed(s, at, end), "apposition")
    elif s.words[start] == "or":
        yield from _either_way(s, term, range(start + 1, end), _closed(s, at, end), "apposition")


_ASIDE_OPENERS = ARTICLES | {"or", "which", "who", "meaning", "that", "i.e.", "in"}
_CUES: dict[str, Callable[[Wording, int], Found]] = {
    **dict.fromkeys(("is", "are"), _copula),
    **dict.fromkeys(("means", "mean", "refers", "refer", "stands", "describes"), _meaning),
    **dict.fromkeys(("happens", "occurs", "happen", "occur", "forms", "form"), _event),
    **dict.fromkeys(("called", "termed", "named", "known", "referred"), _called),
    **dict.fromkeys((*DASHES, ":", "="), _dash_or_colon),
    "call": _call,
    ",": _comma,
    "(": _bracket,
}
