"""Learn which terms of a text are worth teaching, from the bold terms of OpenStax Biology 2e.

    python pipelines/train_term_ranker.py

It trains on the odd chapters. `benchmarks/scorer.py` tests on the even ones.
"""

import numpy as np
from sklearn.linear_model import LogisticRegression
from sklearn.model_selection import GroupKFold, cross_val_predict

from difficulty.corpora import bold_terms
from difficulty.explanation import lesson
from difficulty.explanation.term_signs import signs
from difficulty.text.analysis import analyse


def main() -> None:
    sections = bold_terms.sections("train")
    analyses = [analyse(section.text) for section in sections]
    terms = [lesson.candidates(analysis) for analysis in analyses]
    inputs = np.vstack([signs(*pair) for pair in zip(analyses, terms, strict=True)])
    bold = [lesson.Known(section.terms) for section in sections]
    labels = [" ".join(t.key) in own for own, found in zip(bold, terms, strict=True) for t in found]
    owners = np.repeat(range(len(sections)), list(map(len, terms)))
    model = LogisticRegression(C=0.3, solver="newton-cholesky")
    odds = cross_val_predict(
        model, inputs, labels, groups=owners, cv=GroupKFold(), method="decision_function"
    )
    found = sum(
        " ".join(term.key) in bold[number]
        for number in range(len(sections))
        for term in lesson.choose(terms[number], odds[owners == number])
    )
    wanted = sum(min(len(section.terms), lesson.CONCEPTS) for section in sections)
    print(f"Out of fold, the top ten hold {found} of {wanted} bold terms ({found / wanted:.1%})")
    model.fit(inputs, labels)
    lesson.FORMAT.write(lesson.RANKER, {"bias": model.intercept_[0]}, {"weights": model.coef_[0]})


if __name__ == "__main__":
    main()
