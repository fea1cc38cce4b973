"""`difficulty features`."""

from functools import partial

from difficulty.cli import options
from difficulty.cli.console import say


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
    scheduler: options.Scheduler = None,
    resume: options.Resume = False,
) -> None:
    """Write each document's features as CSV."""
    from difficulty.cli.streaming import Job, run_job
    from difficulty.concepts.backends import ConceptSource
    from difficulty.concepts.pinning import pin
    from difficulty.core.csv_output import csv_lines
    from difficulty.features.batch import Row, feature_rows
    from difficulty.features.catalogue import feature_set
    from difficulty.readers.inputs import Columns, Inputs

    names = feature_set(features)
    source = ConceptSource(kb, spotlight_url, sparql_url, keyphrases)
    documents = Inputs(inputs, Columns(text_column, id_column))
    say(f"Knowledge base: {source.open().knowledge_base.identity}")

    def render(row: Row, _cells: object, is_first: bool) -> str:
        return (csv_lines(["id", *names]) if is_first else "") + csv_lines([row.id, *row.values])

    job = Job(
        title="Features",
        inputs=documents,
        compute=partial(feature_rows, names=names, source=source, jobs=jobs, scheduler=scheduler),
        render=render,
        settings={
            "the command": "features",
            "--features": features,
            "--keyphrases": keyphrases,
            "the knowledge base": pin(source),
            "--text-column": text_column,
            "--id-column": id_column,
        },
    )
    run_job(job, output_path, inputs, resume)
