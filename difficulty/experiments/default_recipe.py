"""How the shipped scorer is fitted. `docs/model-card.md` gives the reasons and the results.

Everything that is learnt comes from the corpora passed in, so leaving one out leaves it out of the
effects, the grade and CEFR mappings, and the intervals.
"""

from collections.abc import Callable, Iterator, Mapping
from dataclasses import dataclass
from typing import TypeVar

import numpy as np
from sklearn.model_selection import GroupKFold

from difficulty.corpora.cefr import LEVELS
from difficulty.experiments.graded_corpora import Graded
from difficulty.models.additive import Additive
from difficulty.models.additive_fitting import AdditiveFit, Penalty, Sample
from difficulty.models.encoder_head import EncoderHead
from difficulty.models.model_file import AdditivePredictor, Model
from difficulty.models.scale import Margins, Scale

Corpora = Mapping[str, Graded]
AnyGraded = TypeVar("AnyGraded", bound=Graded)
Grader = Callable[[AnyGraded], np.ndarray]

# A higher value of these may only make a text harder, and of those below only easier.
HARDER = """
    word_rarity word_level content_level words_from_b2 words_from_c1 unfamiliar_words modifier_level
    function_level dated_words lexical_density nominalisations sentence_reach sentence_length
    interruptions relative_clauses passives prepositions cohesion_gaps connectives
    assumed_name_rarity assumed_grown_up_subjects assumed_specialism assumed_abstract_hardness
    assumed_concept_ambiguity assumed_unlisted_terms assumed_prerequisite_load
""".split()
EASIER = """
    basic_words story_verbs indefinite_articles assumed_familiar_things assumed_famous_names
""".split()
FEATURES = (*HARDER, *EASIER)
SIGNS = [-1 if name in EASIER else 1 for name in FEATURES]
PENALTY = Penalty(size=0.005, bend=0.02)
# For each corpus: the grades that one step of its label stands for, and its weight in the fit.
# CLEAR's step gives its labels about the spread of its Lexile grades; a book's grade says little of
# any one paragraph, so it counts for less than it reads.
STEPS = {"CLEAR": 3.3, "OneStopEnglish": 1.6, "CEFR-SP": 3.8, "textbooks": 0.65}
WEIGHTS = {"CLEAR": 1, "OneStopEnglish": 0.7, "CEFR-SP": 0.1, "textbooks": 0.2}
FOLDS = 5


def fit_grades(corpora: Corpora) -> Additive:
    """The effects, shifted so that the mean error is zero over the corpora that have grades."""
    samples = [
        Sample(corpus.columns(FEATURES), corpus.labels * STEPS[name], corpus.blocks, WEIGHTS[name])
        for name, corpus in corpora.items()
    ]
    additive = AdditiveFit(samples).solve(PENALTY, SIGNS)
    gaps = [c.grades.mean() - additive.scores(c.columns(FEATURES)).mean() for c in corpora.values()]
    return additive.shifted(float(np.nanmean(gaps)))


def folds_of(
    corpora: Mapping[str, AnyGraded], seed: int = 0
) -> Iterator[tuple[Mapping[str, AnyGraded], dict[str, np.ndarray]]]:
    """Each corpus less a fifth of its groups, and the rows that were left out."""
    splitter = GroupKFold(FOLDS, shuffle=True, random_state=seed)
    splits = {name: list(splitter.split(c.labels, groups=c.groups)) for name, c in corpora.items()}
    for fold in range(FOLDS):
        kept = {name: corpus.rows(splits[name][fold][0]) for name, corpus in corpora.items()}
        yield kept, {name: splits[name][fold][1] for name in corpora}


def grader(corpora: Corpora) -> Grader[Graded]:
    additive = fit_grades(corpora)
    return lambda corpus: additive.scores(corpus.columns(FEATURES))


def out_of_fold(
    corpora: Mapping[str, AnyGraded],
    fit: Callable[[Mapping[str, AnyGraded]], Grader[AnyGraded]] = grader,
) -> dict[str, np.ndarray]:
    scores = {name: np.empty(len(corpus.labels)) for name, corpus in corpora.items()}
    for kept, left_out in folds_of(corpora):
        grade = fit(kept)
        for name, rows in left_out.items():
            scores[name][rows] = grade(corpora[name].rows(rows))
    return scores


@dataclass(frozen=True)
class Fitted:
    """`zeros` has the grade of label 0 for the corpora whose labels are not grades."""

    model: Model
    zeros: dict[str, float]

    def labels_in_grades(self, name: str, corpus: Graded) -> np.ndarray:
        return (
            self.zeros[name] + STEPS[name] * corpus.labels if name in self.zeros else corpus.grades
        )


def fit_default(corpora: Corpora, name: str = "default") -> Fitted:
    return calibrated(name, corpora, out_of_fold(corpora), fit_grades(corpora))


def calibrated(
    name: str,
    corpora: Corpora,
    unseen: Mapping[str, np.ndarray],
    additive: Additive,
    head: EncoderHead | None = None,
) -> Fitted:
    """A model whose intervals and CEFR levels come from the out-of-fold scores `unseen`."""
    zeros = {
        key: float(np.mean(unseen[key] - STEPS[key] * corpora[key].labels))
        for key in ("CLEAR", "CEFR-SP")
        if key in corpora
    }
    errors = {
        key: unseen[key]
        - (zeros[key] + STEPS[key] * corpus.labels if key in zeros else corpus.grades)
        for key, corpus in corpora.items()
        if key != "OneStopEnglish"
    }
    margins = Margins.measure([(corpora[key].words, found) for key, found in errors.items()])
    cuts = zeros["CEFR-SP"] + STEPS["CEFR-SP"] * (np.arange(len(LEVELS) - 1) + 0.5)
    predictor = AdditivePredictor(additive, margins, head)
    scale = Scale("grades", list(LEVELS), cuts.tolist())
    return Fitted(
        Model(name, FEATURES, {"source": "WordNet", "release": "3.0"}, scale, predictor), zeros
    )
