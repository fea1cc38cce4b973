"""`difficulty features`."""

from collections.abc import Iterator

import typer

from difficulty.cli import options
from difficulty.cli.console import DOCUMENT_FAILED, output, say


def features(
    inputs: options.Inputs,
    features: options.Features = "thesis",
    kb: options.Kb = "wordnet",
    spotlight_url: options.SpotlightUrl = None,
    sparql_url: options.SparqlUrl = None,
    keyphrases: options.Keyphrases = "topicrank",
    output_path: options.Output = None,
    text_column: options.TextColumn = "text",
    id_column: options.IdColumn = None,
    jobs: options.Jobs = -1,
) -> None:
    """Write each document's features as CSV."""
    from difficulty.concepts.backends import ConceptSource
    from difficulty.core.csv_output import write_csv
    from difficulty.core.progress import track
    from difficulty.features.batch import feature_rows
    from difficulty.features.catalogue import feature_set
    from difficulty.readers.inputs import Columns, read_inputs

    names = feature_set(features)
    source = ConceptSource(kb, spotlight_url, sparql_url, keyphrases)
    documents = list(read_inputs(inputs, Columns(text_column, id_column)))
    say(f"Knowledge base: {source.open().knowledge_base.identity}")
    failed: list[str] = []

    def rows() -> Iterator[list[object]]:
        found = feature_rows(documents, names, source, jobs)
        # A bar would garble rows that are printed to the same terminal.
        for row in found if file.isatty() else track(found, "Features", len(documents)):
            if row.error:
                say(f"{row.id}: {row.error}")
                failed.append(row.id)
            yield [row.id, *row.values]

    with output(output_path, inputs) as file:
        write_csv(file, ["id", *names], rows())
    if failed:
        raise typer.Exit(DOCUMENT_FAILED)
