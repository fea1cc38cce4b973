"""Rewrite the list of features in `docs/features.md` from the catalogue.

python pipelines/write_feature_docs.py
"""

from itertools import groupby
from pathlib import Path

from difficulty.features.catalogue import CATALOGUE, feature_set
from difficulty.models.model_file import SHIPPED_MODELS, Model

PAGE = Path(__file__).parent.parent / "docs" / "features.md"
MARK = "<!-- pipelines/write_feature_docs.py writes the rest -->\n"


def page() -> str:
    used = {"T": feature_set("thesis"), "D": Model.read(SHIPPED_MODELS["default"]).features}
    lines = []
    for (family, factor), features in groupby(CATALOGUE.values(), lambda f: (f.family, f.factor)):
        lines += ["", f"### {family.capitalize()} ({factor})", ""]
        lines += ["| Column | In | A high value | Definition |", "|---|---|---|---|"]
        for feature in features:
            marks = " ".join(mark for mark, names in used.items() if feature.name in names)
            definition = " ".join((feature.compute.__doc__ or "").split()).replace("*", "×")
            lines.append(f"| `{feature.name}` | {marks} | {feature.wording} | {definition} |")
    return PAGE.read_text("utf-8").partition(MARK)[0] + MARK + "\n".join(lines) + "\n"


if __name__ == "__main__":
    PAGE.write_text(page(), "utf-8")
