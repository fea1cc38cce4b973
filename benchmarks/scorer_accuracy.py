"""How well the scorer agrees with labels, beside length and the formulas."""

from functools import cache

import numpy as np

from difficulty import extract_features
from difficulty.corpora import questions
from difficulty.evaluation import bootstrap
from difficulty.evaluation.gains import rank_correlation
from difficulty.experiments import default_recipe as recipe
from difficulty.experiments import graded_corpora as graded
from difficulty.features.catalogue import CATALOGUE, names_of
from difficulty.features.formulas import FORMULAS
from difficulty.models.model_file import SHIPPED_MODELS, Model
from difficulty.training import regression

BASELINES = names_of(FORMULAS)
corpora = cache(graded.training_corpora)


def pearson(first: np.ndarray, second: np.ndarray) -> float:
    return float(np.corrcoef(first, second)[0, 1])


def column(corpus: graded.Graded, name: str) -> np.ndarray:
    return corpus.columns([name])[:, 0]


def gain_interval(ours: np.ndarray, theirs: np.ndarray, corpus: graded.Graded) -> str:
    """The gain in Pearson's r, with a 95% interval from resampling groups."""
    groups = np.unique(corpus.groups, return_inverse=True)[1]
    gains = []
    for weights in bootstrap.group_weights(groups.max() + 1, 0):
        rows = np.repeat(np.arange(len(groups)), weights[groups])
        labels = corpus.labels[rows]
        gains.append(pearson(ours[rows], labels) - pearson(theirs[rows], labels))
    low, high = bootstrap.interval(gains)
    gain = pearson(ours, corpus.labels) - pearson(theirs, corpus.labels)
    return f"{gain:+.3f} ({low:+.3f} to {high:+.3f})"


def on_clear() -> None:
    clear = corpora()["CLEAR"]
    print(f"Default recipe: r {pearson(recipe.out_of_fold(corpora())['CLEAR'], clear.labels):.3f}")
    strengths = {name: abs(pearson(column(clear, name), clear.labels)) for name in BASELINES}
    best = max(strengths, key=strengths.get)
    print(
        f"Best formula, {best}: {strengths[best]:.3f}; length: {pearson(clear.words, clear.labels):.3f}"
    )
    for title in ("CLEAR", "OneStopEnglish"):
        corpus = corpora()[title]
        table = extract_features(list(corpus.texts), features="all", jobs=-1)
        language = [name for name in table if CATALOGUE[name].factor == "language"]
        both, alone = (
            regression.cross_validate(
                regression.Rows(v.to_numpy(), corpus.labels, corpus.groups, [], 0)
            )[0]
            for v in (table, table[language])
        )
        print(
            f"`train` on {title}: r {pearson(both, corpus.labels):.3f}; every language feature: "
            f"{pearson(alone, corpus.labels):.3f}; knowledge gains {gain_interval(both, alone, corpus)}"
        )


def without(name: str) -> recipe.Corpora:
    return {key: corpus for key, corpus in corpora().items() if key != name}


def on_unseen_corpora() -> None:
    rows: dict[str, list[float]] = {name: [] for name in ("scorer", "words", *BASELINES)}
    for title, corpus in corpora().items():
        scores = recipe.fit_grades(without(title)).scores(corpus.columns(recipe.FEATURES))
        for name, row in rows.items():
            row.append(
                abs(
                    rank_correlation(
                        scores if name == "scorer" else column(corpus, name), corpus.labels
                    )
                )
            )
        if title == "OneStopEnglish":
            for name, values in {
                "scorer": scores,
                "words": corpus.words,
                "flesch_kincaid": column(corpus, "flesch_kincaid"),
            }.items():
                ordered = np.all(np.diff(values.reshape(-1, 3)) < 0, axis=1).mean()
                print(f"OneStopEnglish articles in order, by {name}: {ordered:.1%}")
    print(f"Spearman on {', '.join(corpora())}, and the mean")
    for name, row in rows.items():
        print(f"  {name:<22}", *(f"{value:.3f}" for value in (*row, np.mean(row))))


def covered(fitted: recipe.Fitted, name: str, corpus: graded.Graded) -> list[bool]:
    predictor, values = fitted.model.predictor, corpus.columns(recipe.FEATURES)
    rows = zip(
        values,
        predictor.scores(values),
        corpus.words,
        fitted.labels_in_grades(name, corpus),
        strict=True,
    )
    return [
        low <= label <= high for *given, label in rows for low, high in [predictor.interval(*given)]
    ]


def on_reserved_data() -> None:
    fitted = recipe.fit_default(corpora())
    sentences, paragraphs = graded.cefr_sentences(test=True), graded.textbook_paragraphs(test=True)
    values = sentences.columns(recipe.FEATURES)
    scores = fitted.model.predictor.scores(values)
    shipped = Model.read(SHIPPED_MODELS["default"]).predictor.scores(values)
    print(f"The shipped model is within {abs(shipped - scores).max():.0e} of this refit")
    passages = [
        hit
        for kept, left_out in recipe.folds_of(corpora())
        for hit in covered(
            recipe.fit_default(kept), "CLEAR", corpora()["CLEAR"].rows(left_out["CLEAR"])
        )
    ]
    print(
        f"Coverage: sentences {np.mean(covered(fitted, 'CEFR-SP', sentences)):.1%}, paragraphs "
        f"{np.mean(covered(fitted, 'textbooks', paragraphs)):.1%}, passages {np.mean(passages):.1%}"
    )
    for title, corpus in {"paragraphs": paragraphs, "lessons": graded.textbook_lessons()}.items():
        ours = fitted.model.predictor.scores(corpus.columns(recipe.FEATURES))
        for name, grades in {
            "scorer": ours,
            "flesch_kincaid": column(corpus, "flesch_kincaid"),
        }.items():
            errors = grades - corpus.grades
            print(
                f"Textbook {title} (n={len(errors)}), {name}: mean error {abs(errors).mean():.2f}, "
                f"bias {errors.mean():+.2f}, Spearman {rank_correlation(grades, corpus.grades):.3f}"
            )
        print(f"  length: Spearman {rank_correlation(corpus.words, corpus.grades):.3f}")
    known = corpora()["CEFR-SP"]
    levels = {"scorer": np.searchsorted(fitted.model.scale.cuts, scores)}
    for name in ("flesch_kincaid", "words"):
        line = np.polyfit(column(known, name), known.labels, 1)
        levels[f"{name}, by a fitted line"] = (
            np.polyval(line, column(sentences, name)).round().clip(0, 5)
        )
    for name, level in levels.items():
        errors = level - sentences.labels
        print(
            f"CEFR-SP test, {name}: mean error {abs(errors).mean():.2f} levels, bias {errors.mean():+.2f}"
        )
    asked = questions.load()
    found = graded.features_of([question.stem for question in asked])
    named = {name: found[:, graded.COLUMNS.index(name)] for name in ("flesch_kincaid", "words")}
    ours = fitted.model.predictor.scores(
        found[:, [graded.COLUMNS.index(n) for n in recipe.FEATURES]]
    )
    for name, grades in {"scorer": ours, **named}.items():
        print(
            f"AI2 question stems, {name}: Spearman {rank_correlation(grades, np.array([q.grade for q in asked])):.3f}"
        )
