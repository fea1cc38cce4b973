"""`--model accurate` beside the default model."""

import time
from functools import cache

import numpy as np
from scorer_accuracy import column, corpora, pearson

import difficulty
from difficulty.corpora import clear, questions
from difficulty.evaluation import bootstrap
from difficulty.evaluation.gains import rank_correlation
from difficulty.experiments import accurate_recipe as accurate
from difficulty.experiments import default_recipe as default
from difficulty.experiments import graded_corpora as graded
from difficulty.models.model_file import SHIPPED_MODELS, Model


@cache
def encoded() -> dict[str, accurate.Encoded]:
    return {name: accurate.Encoded.of(corpus) for name, corpus in corpora().items()}


def side_by_side(title, measure, corpus, ours, theirs) -> None:
    """With a 95% interval of the gain, from resampling groups."""
    groups, gains = np.unique(corpus.groups, return_inverse=True)[1], []
    for weights in bootstrap.group_weights(groups.max() + 1, 0):
        rows = np.repeat(np.arange(len(groups)), weights[groups])
        gains.append(
            measure(ours[rows], corpus.labels[rows]) - measure(theirs[rows], corpus.labels[rows])
        )
    figures = (
        measure(scores, corpus.labels)
        for scores in (ours, theirs, column(corpus, "flesch_kincaid"), corpus.words)
    )
    print(
        "{}: accurate {:.3f}, default {:.3f}, Flesch-Kincaid {:.3f}, length {:.3f}; ".format(
            title, *figures
        )
        + "gain {:+.3f} to {:+.3f}".format(*bootstrap.interval(gains))
    )


def development() -> None:
    ours, theirs = default.out_of_fold(encoded(), accurate.grader), default.out_of_fold(corpora())
    for name in ("CLEAR", "OneStopEnglish"):
        side_by_side(
            f"{name}, Pearson, out of fold", pearson, corpora()[name], ours[name], theirs[name]
        )
    in_order = np.all(np.diff(ours["OneStopEnglish"].reshape(-1, 3)) < 0, axis=1).mean()
    print(f"OneStopEnglish articles in order: {in_order:.1%}")
    unseen = [
        rank_correlation(
            accurate.grader({k: c for k, c in encoded().items() if k != name})(corpus),
            corpus.labels,
        )
        for name, corpus in encoded().items()
    ]
    print(f"Spearman with each corpus left out: {np.round(unseen, 3)}, mean {np.mean(unseen):.3f}")


def question_stems() -> graded.Graded:
    asked = questions.load()
    stems, grades = [each.stem for each in asked], np.array([float(each.grade) for each in asked])
    rows = np.arange(len(asked))
    return graded.Graded(
        np.array(stems, object), graded.features_of(stems), grades, rows, rows * 0, grades
    )


def reserved() -> None:
    ours, theirs = (Model.read(SHIPPED_MODELS[name]) for name in ("accurate", "default"))
    for title, plain in {
        "CEFR-SP sentences": graded.cefr_sentences(test=True),
        "Science paragraphs": graded.textbook_paragraphs(test=True),
        "Science lessons": graded.textbook_lessons(),
        "AI2 stems": question_stems(),
    }.items():
        corpus = accurate.Encoded.of(plain)
        scores = (
            accurate.Grader(ours.predictor.additive, ours.predictor.head)(corpus),
            theirs.predictor.scores(corpus.columns(theirs.features)),
        )
        side_by_side(f"{title}, Spearman", rank_correlation, corpus, *scores)
        for model, found in zip((ours, theirs), scores, strict=True):
            if title.startswith("CEFR"):
                print(
                    f"  {model.name}: mean error {abs(np.searchsorted(model.scale.cuts, found) - corpus.labels).mean():.2f} levels"
                )
            else:
                errors, margins = (
                    found - corpus.grades,
                    list(map(model.predictor.margins.at, corpus.words)),
                )
                print(
                    f"  {model.name}: mean error {abs(errors).mean():.2f} grades, bias {errors.mean():+.2f}, coverage {np.mean(abs(errors) < margins):.1%}"
                )


def speed() -> None:
    texts, scorer = [each.text for each in clear.load()][::25], difficulty.Scorer.load("accurate")
    start = time.process_time()
    words = sum(result.words for result in scorer.score_many(texts))
    print(f"{words / (time.process_time() - start):,.0f} words a second on CLEAR, on one core")


def compare() -> None:
    development()
    reserved()
    speed()
