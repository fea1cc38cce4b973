"""The tables of the `science` run, and what it prints."""

import math
from collections.abc import Mapping
from typing import Any

from rich.console import Console

from difficulty.reports.table import Table

Metrics = Mapping[str, Any]
# Table 3 of Nadeem and Ostendorf (2018), on their own textbook paragraphs. Their feature model
# was the WeeBit system, which they could not retrain.
_PAPER = {"RNN": 0.51, "RNN-600": 0.60, "HAN": 0.60, "BCA": 0.62, "MHA": 0.60, "LINEAR": 0.22}
PROTOCOLS = {"books": "Held-out books", "chapters": "Held-out chapters"}


def estimate(entry: Mapping[str, Any] | None) -> str:
    """With a true minus sign, which a spreadsheet does not take for a formula.

    >>> estimate({"spearman": -0.256, "interval": (-0.6, -0.001)})
    '−0.26 (−0.60 to 0.00)'
    """
    if entry is None or math.isnan(entry["spearman"]):
        return "n/a"
    text = "{:z.2f} ({:z.2f} to {:z.2f})".format(entry["spearman"], *entry["interval"])
    return text.replace("-", "−")


def science_tables(metrics: Metrics) -> dict[str, Table]:
    everything = {**metrics["models"], **metrics["baselines"]}
    tables = {"table_3": _comparison(everything), "training": _training(metrics["training"])}
    for protocol, title in PROTOCOLS.items():
        entries = {name: found[protocol] for name, found in everything.items()}
        tables[protocol] = Table(
            f"{title}: Spearman beside LINEAR's, and within each publisher",
            ["Model", "Lead over LINEAR", *entries["LINEAR"]["within"]],
            [
                [
                    name,
                    "" if name == "LINEAR" else estimate(entry["lead_over_linear"]),
                    *map(estimate, entry["within"].values()),
                ]
                for name, entry in entries.items()
                if name != "PUBLISHER"
            ],
        )
    tables["questions"] = Table(
        "Exam questions: Spearman with the exam's grade",
        ["Model", "Spearman"],
        [[n, estimate(found["questions"])] for n, found in everything.items() if n != "PUBLISHER"],
    )
    return tables


def _comparison(everything: Metrics) -> Table:
    rows = [
        [
            name,
            *(estimate(found[protocol]) for protocol in PROTOCOLS),
            f"{_PAPER[name]:.2f}" if name in _PAPER else "",
        ]
        for name, found in everything.items()
    ]
    header = ["Model", *PROTOCOLS.values(), "Paper"]
    return Table("Table 3. Spearman's correlation, with 95% intervals", header, rows)


def _training(networks: Metrics) -> Table:
    rows = [
        [
            name,
            fold,
            *map(len, history["spearman"]),
            max(history["spearman"][-1]),
            round(history["cpu_seconds"]),
        ]
        for name, network in networks.items()
        for fold, history in network["folds"].items()
    ]
    header = ["Network", "Fold", "Coarse epochs", "Fine epochs", "Validation", "CPU seconds"]
    return Table("Training", header, rows)


def verdict(metrics: Metrics, protocol: str) -> str:
    """Who wins, in a sentence. The best network is picked on the test, which favours networks."""
    found = {name: metrics["models"][name][protocol] for name in metrics["training"]}
    best = max(found, key=lambda name: found[name]["spearman"])
    lead = found[best]["lead_over_linear"]
    low, high = lead["interval"]
    if low > 0 or high < 0:
        outcome = "the network wins" if low > 0 else "the features win"
    else:
        ahead = "the network is ahead" if lead["spearman"] > 0 else "the features are ahead"
        outcome = f"{ahead}, but the interval includes no difference"
    return (
        f"{PROTOCOLS[protocol]}: the best network, {best}, reaches {found[best]['spearman']:.2f} "
        f"and LINEAR {metrics['models']['LINEAR'][protocol]['spearman']:.2f}. "
        f"The network's lead is {estimate(lead)}: {outcome}."
    )


def print_science(metrics: Metrics) -> None:
    console = Console(markup=False, highlight=False, emoji=False)
    size = f"science: {metrics['documents']} paragraphs from {metrics['books']} books."
    console.print(size, metrics["note"], sep="\n", end="\n\n", soft_wrap=True)
    console.print(science_tables(metrics)["table_3"].in_terminal())
    console.print(*(verdict(metrics, name) for name in PROTOCOLS), sep="\n", soft_wrap=True)
