"""Build the default model that ships in the package.

    python pipelines/train_default.py
    python pipelines/train_default.py --permissive -o permissive.model

With --permissive it leaves out CLEAR, CK-12 and SCoRE, whose licences are non-commercial.
"""

import argparse
from pathlib import Path

from difficulty.core import progress
from difficulty.experiments.default_recipe import fit_default
from difficulty.experiments.graded_corpora import training_corpora
from difficulty.models.model_file import SHIPPED_MODELS


def main() -> None:
    parser = argparse.ArgumentParser(description="Build the default model.")
    parser.add_argument("--permissive", action="store_true", help="for commercial use")
    parser.add_argument("-o", "--output", type=Path)
    arguments = parser.parse_args()
    if arguments.permissive and not arguments.output:
        parser.error("--permissive needs -o FILE")
    with progress.shown():
        corpora = training_corpora(arguments.permissive)
    model = fit_default(corpora, "permissive" if arguments.permissive else "default").model
    model.write(arguments.output or SHIPPED_MODELS["default"])
    print(f"CEFR levels change at grades {', '.join(f'{cut:.1f}' for cut in model.scale.cuts)}")
    print(model.predictor.stored().meta)


if __name__ == "__main__":
    main()
