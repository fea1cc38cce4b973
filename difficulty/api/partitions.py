"""Scoring texts that are already spread over a cluster."""

import pandas

from difficulty.api.batch import score_documents
from difficulty.api.scorer import Scorer, _default
from difficulty.api.texts import keyed_documents
from difficulty.core.cluster_worker import ONE_AT_A_TIME
from difficulty.reports.score_output import flat_score

# Fixed, so that every partition has the same types, even one that is empty or all failures.
_TYPES = {
    **dict.fromkeys(["score", "low", "high"], "float64"),
    "grade": "Int64",
    **dict.fromkeys(["cefr", "level"], "string"),
    **dict.fromkeys(["language", "knowledge"], "float64"),
    "words": "int64",
    **dict.fromkeys(["model", "warnings", "error"], "string"),
}


def score_partition(texts: pandas.Series, *, scorer: Scorer | None = None) -> pandas.DataFrame:
    """A row of scores for each text, on the same index; one that fails has an `error`.

    It is made for Dask's `map_partitions`, which can infer its `meta`. Pass a model of your own
    as `scorer=dask.delayed(scorer)`, so that each worker is sent it once; Dask then needs `meta`,
    which is this function's result for an empty Series.

    >>> table = score_partition(pandas.Series({"story": "The dog ran to the big tree."}))
    >>> int(table.loc["story", "words"])
    7
    """
    _, documents = keyed_documents(texts)
    with ONE_AT_A_TIME:
        rows = [flat_score(s) for s in score_documents(scorer or _default(), documents, jobs=1)]
    return pandas.DataFrame(rows, texts.index, list(_TYPES)).astype(_TYPES)
