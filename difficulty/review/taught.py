"""What a class has been taught."""

from collections import defaultdict

from difficulty.core.errors import DifficultyError, DocumentError
from difficulty.explanation.introductions import Introductions
from difficulty.explanation.terms import key_of, typed_key
from difficulty.readers.glossaries import glossary_terms
from difficulty.text.analysis import analyse
from difficulty.text.stems import stem


class Taught:
    """A lesson or a list of terms. Either way, it has taught the words that it holds."""

    def __init__(self, text: str) -> None:
        try:
            analysis = analyse(text)
        except DocumentError:
            raise DifficultyError("The lesson, or list of taught terms, has no words.") from None
        self._sentences: dict[str, set[int]] = defaultdict(set)
        for number, sentence in enumerate(analysis.sentences):
            for word in key_of(analysis.tokens[sentence.start : sentence.stop]):
                for part in word.split("-"):
                    self._sentences[_family(part)].add(number)
        introduced = (each.key for each in Introductions(analysis).all)
        self._terms = {*introduced, *map(typed_key, glossary_terms(text))}

    def __contains__(self, term: str) -> bool:
        """In any form, as "evaporate" is of "evaporation"; a phrase's words in one sentence."""
        parts = (part for word in typed_key(term) for part in word.removeprefix("non-").split("-"))
        found = [self._sentences.get(_family(part), set()) for part in parts]
        return bool(found and set.intersection(*found))

    def has_term(self, word: str) -> bool:
        """Whether it lists or defines the word, as against merely using it."""
        return typed_key(word) in self._terms


def _family(word: str) -> str:
    """The stem, cut short so that "photosynthetic" goes with "photosynthesis"."""
    return stem(word)[:11]
