"""What a run prints."""

from collections.abc import Mapping
from typing import Any

from rich.console import Console

from difficulty.core.inert import for_terminal
from difficulty.reports.finding_tables import finding_tables
from difficulty.reports.score_tables import score_tables


def print_summary(metrics: Mapping[str, Any]) -> None:
    console = Console(markup=False, highlight=False, emoji=False)
    lines = [
        f"{metrics['corpus']}: {metrics['documents']} documents in {metrics['groups']} groups, "
        f"{metrics['hold_out']['documents']} of them held out.",
        metrics["note"],
        f"Knowledge base: {metrics['knowledge_base']}. "
        f"Keyphrases linked, of 10: {metrics['keyphrases_linked']:.1f}.",
    ]
    console.print(for_terminal("\n".join(filter(None, lines))), end="\n\n", soft_wrap=True)
    console.print(score_tables(metrics)["table_4_1"].in_terminal())
    tables = finding_tables(metrics)
    for name in ("ablation", "extra_features"):
        if name in tables:
            console.print(tables[name].in_terminal())
