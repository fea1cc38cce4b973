"""Whether the scorer behaves as a teacher would expect."""

import re
import textwrap
import tomllib
from itertools import combinations
from pathlib import Path

import numpy as np
from scorer_accuracy import corpora, pearson, without

import difficulty
from difficulty.corpora import bold_terms
from difficulty.experiments import default_recipe as recipe
from difficulty.experiments import graded_corpora as graded
from difficulty.explanation.lesson import Known
from difficulty.features.catalogue import CATALOGUE

IS_KNOWLEDGE = np.array([CATALOGUE[name].factor == "knowledge" for name in recipe.FEATURES])
CHANGES = {
    "doubled": lambda text: f"{text}\n\n{text}",
    "wrapped at 40": lambda text: "\n\n".join(textwrap.fill(p, 40) for p in text.split("\n\n")),
    "wrapped at 72": lambda text: "\n\n".join(textwrap.fill(p, 72) for p in text.split("\n\n")),
    "straight quotes": lambda text: text.translate(str.maketrans("‘’“”", "''\"\"")),
    "Windows line ends": lambda text: text.replace("\n", "\r\n"),
}
# Model-written pairs of a common word and a rarer one that can stand in its place.
RARER = dict(
    pair.split(":")
    for pair in """big:colossal small:diminutive old:antiquated good:commendable often:habitually
    house:domicile said:asserted began:commenced very:exceedingly many:myriad found:ascertained
    people:populace water:fluid food:sustenance children:progeny important:momentous use:utilise
    different:disparate animals:fauna work:toil quickly:expeditiously dog:canine""".split()
)


def some_texts() -> list[str]:
    steps = {"CLEAR": 40, "OneStopEnglish": 20, "CEFR-SP": 150, "textbooks": 150}
    texts = (text for name, corpus in corpora().items() for text in corpus.texts[:: steps[name]])
    return [re.sub(r"\s*\n\s*", "\n\n", text) for text in texts]


def invariance() -> None:
    texts = some_texts()
    scores = np.array([difficulty.score(text).score for text in texts])
    for name, change in CHANGES.items():
        moves = abs(np.array([difficulty.score(change(text)).score for text in texts]) - scores)
        print(
            f"{name}: largest move {moves.max():.3f}; {(moves >= 0.2).sum()} of {len(texts)} reach 0.2"
        )
    explained = [difficulty.explain(text) for text in texts[::5]]
    gap = max(abs(e.base + sum(c.effect for c in e.contributions) - e.score) for e in explained)
    print(f"Contributions add up to within {gap:.0e}")
    moves = np.array(
        [
            difficulty.score(re.sub(rf"\b{word}\b", rarer, text)).score - score
            for text, score in zip(texts, scores, strict=True)
            for word, rarer in RARER.items()
            if re.search(rf"\b{word}\b", text)
        ]
    )
    print(
        f"A rarer synonym: {(moves < 0).sum()} of {len(moves)} swaps lower the score; least {moves.min():+.3f}"
    )


def factors(additive, values: np.ndarray) -> tuple[np.ndarray, np.ndarray]:
    effects = additive.effects(values)
    return effects[:, ~IS_KNOWLEDGE].sum(axis=1), effects[:, IS_KNOWLEDGE].sum(axis=1)


def split() -> None:
    values = corpora()["OneStopEnglish"].columns(recipe.FEATURES)
    found = factors(recipe.fit_grades(without("OneStopEnglish")), values)
    language, knowledge = (part[0::3] - part[2::3] for part in found)
    print(
        f"Elementary to advanced: language {language.mean():+.2f}, knowledge {knowledge.mean():+.2f}; "
        f"language moves more in {np.mean(abs(language) > abs(knowledge)):.1%} of the articles"
    )
    pairs = tomllib.loads(Path(__file__).with_name("knowledge_pairs.toml").read_text("utf-8"))[
        "pair"
    ]
    texts = [pair[side] for pair in pairs for side in ("specialist", "everyday")]
    values = graded.features_of(texts)[:, [graded.COLUMNS.index(name) for name in recipe.FEATURES]]
    refits = [recipe.fit_grades(kept) for kept, _ in recipe.folds_of(corpora())]
    refits += [recipe.fit_grades(without(name)) for name in corpora()]
    picked = [
        [np.mean(part[0::2] > part[1::2]) for part in factors(additive, values)]
        for additive in (recipe.fit_grades(corpora()), *refits)
    ]
    print(
        f"The specialist text is picked by knowledge {picked[0][1]:.0%}, by language {picked[0][0]:.0%}"
    )
    print(
        "  by knowledge, in 5 folds and then without each corpus:",
        *(f"{p[1]:.0%}" for p in picked[1:]),
    )
    values = corpora()["CLEAR"].columns(recipe.FEATURES)
    for title, models in {"5 folds": refits[:5], "leaving a corpus out": refits[5:]}.items():
        parts = np.array([factors(additive, values)[1] for additive in models])
        least = min(pearson(a, b) for a, b in combinations(parts, 2))
        print(
            f"Knowledge on CLEAR (spread {parts.std():.2f}), across {title}: a text's varies by "
            f"{(parts - parts.mean(axis=1, keepdims=True)).std(axis=0).mean():.2f}; least r {least:.2f}"
        )


def concepts() -> None:
    sections, found, wanted = bold_terms.sections("test"), [], []
    for section in sections:
        listed = Known(concept.name for concept in difficulty.explain(section.text).concepts)
        wanted.append(min(len(section.terms), 10))
        found.append(min(sum(term in listed for term in section.terms), wanted[-1]))
    print(
        f"{len(sections)} sections: the top ten hold {sum(found)} of {sum(wanted)} bold terms "
        f"({sum(found) / sum(wanted):.1%}); mean share {np.mean(np.divide(found, wanted)):.1%}"
    )


def definitions() -> None:
    """Define an assumed concept of a real text in four ways, each in harder words than a teacher's."""
    gloss = "a stochastic process that regulates enzymatic activity"
    changes: dict[str, list[float]] = {}
    for text in (*corpora()["textbooks"].texts[::60], *corpora()["CLEAR"].texts[::100]):
        before = difficulty.explain(text)
        for concept in [each for each in before.concepts if not each.explained][:1]:
            end, name = concept.spans[0][1], concept.name
            for way, defined in {
                "means": f"{text} The term {name} means {gloss}.",
                "is": f"{text} {name[0].upper()}{name[1:]} is {gloss}.",
                "parentheses": f"{text[:end]} ({gloss}){text[end:]}",
                "which is": f"{text[:end]}, which is {gloss}{',' * (text[end] == ' ')}{text[end:]}",
            }.items():
                changes.setdefault(way, []).append(
                    difficulty.score(defined).knowledge - before.knowledge
                )
    for way, found in changes.items():
        print(
            f"{way}: mean change {np.mean(found):+.2f}; {sum(x > 1e-9 for x in found)} of {len(found)} rise, by {max(found):.2f} at most"
        )
