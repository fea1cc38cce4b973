"""Every figure of the model card. Scores are out of fold, or on reserved data.

    python benchmarks/scorer.py [SECTION...]

`nested` and `accurate` take about a quarter of an hour each. The other sections take a few
minutes together.
"""

import argparse

import scorer_accuracy
import scorer_behaviour
import scorer_encoder
import scorer_nested

SECTIONS = {
    "clear": scorer_accuracy.on_clear,
    "unseen": scorer_accuracy.on_unseen_corpora,
    "reserved": scorer_accuracy.on_reserved_data,
    "invariance": scorer_behaviour.invariance,
    "split": scorer_behaviour.split,
    "definitions": scorer_behaviour.definitions,
    "concepts": scorer_behaviour.concepts,
    "accurate": scorer_encoder.compare,
    "nested": scorer_nested.nested_accuracy,
}

if __name__ == "__main__":
    parser = argparse.ArgumentParser(description="Measure the shipped scorer.")
    parser.add_argument("sections", nargs="*", help=f"of {', '.join(SECTIONS)}; by default all")
    for name in parser.parse_args().sections or SECTIONS:
        print(f"\n== {name}", flush=True)
        SECTIONS[name]()
