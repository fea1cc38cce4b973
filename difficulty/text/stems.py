"""Stems, and the words that carry no topic."""

import Stemmer

from difficulty.core.memo import remembered

STOP_WORDS = frozenset(
    """
    a an the this that these those each every either neither another any some no none all both i
    me my mine myself we us our ours ourselves you your yours yourself yourselves he him his
    himself she her hers herself it its itself they them their theirs themselves one ones who
    whom whose which what whatever whoever when where why how there here anybody anyone anything
    everybody everyone everything nobody nothing somebody someone something am is are was were
    be been being have has had having do does did doing done can cannot could may might must
    shall should will would get go make made take put say see and but or nor so yet if because
    although though unless whether while whereas as than then about above across after against
    along among around at before behind below beside between beyond by down due during except
    for from in into of off on onto out over per since through throughout to toward towards
    under until up upon via with within without again almost alone already also always else even
    ever however just never not now often once only perhaps quite rather really sometimes still
    therefore thus together too very well enough few least less many more most much other others
    own same several such various whole first third last next former latter full empty serious
    amount back bottom call front move name part show side top
    """.split()
)


@remembered
def stem(word: str) -> str:
    """The Porter stem, in lower case."""
    # A stemmer holds state, so sharing one between threads is unsafe; making one is cheap.
    return Stemmer.Stemmer("porter", 0).stemWord(word.lower()) or word


@remembered
def is_content(word: str) -> bool:
    """Whether the word can say what a text is about."""
    return len(word) > 2 and word[0].isalpha() and word.lower() not in STOP_WORDS
