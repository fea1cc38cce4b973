"""A user's labelled texts, checked and measured, as every method of training needs them."""

from collections import Counter
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, replace

import numpy as np
from scipy import sparse
from scipy.sparse import csgraph

from difficulty.concepts.backends import ConceptSource
from difficulty.core.dataset import Dataset
from difficulty.core.errors import DifficultyError
from difficulty.core.progress import track
from difficulty.corpora.own import Labelled
from difficulty.evaluation.gains import rank_correlation
from difficulty.evaluation.leaks import Leak, audit
from difficulty.features.batch import feature_rows
from difficulty.features.catalogue import names_of
from difficulty.features.formulas import FORMULAS
from difficulty.models.model_file import Model
from difficulty.models.scale import Margins, Scale
from difficulty.training import regression
from difficulty.training.labels import Targets, targets

ROWS_AT_LEAST, GROUPS_AT_LEAST, GROUPS_A_LEVEL = 30, 10, 3
_FORMULAS = names_of(FORMULAS)
BASELINES = {"length": ["words"], **{name: [name] for name in _FORMULAS}}
# The scores of some texts, and the numbers of the levels that they fall in.
Predicted = tuple[np.ndarray, np.ndarray]


@dataclass(frozen=True)
class Trained:
    """`scores` has the figures of the model, then of the two baselines, measured by `protocol`."""

    model: Model
    documents: int
    groups: int
    protocol: str
    scores: dict[str, dict[str, float]]
    leaks: list[Leak]
    failed: dict[str, str]


@dataclass(frozen=True)
class Material:
    """`items` are the usable texts. `groups` are the user's, joined where they share a text."""

    items: list[Labelled]
    order: str
    wanted: Targets
    columns: dict[str, np.ndarray]
    groups: np.ndarray
    failed: dict[str, str]

    @classmethod
    def of(
        cls, items: Sequence[Labelled], order: str, features: Sequence[str],
        source: ConceptSource, jobs: int,
    ) -> "Material":  # fmt: skip
        _checked_targets([item for item in items if item.label], order)
        names = tuple(dict.fromkeys((*features, *_FORMULAS, "words")))
        rows = feature_rows((item.document for item in items), names, source, jobs)
        found = list(track(rows, "Features", len(items)))
        kept = [item for item, row in zip(items, found, strict=True) if not row.error]
        wanted = _checked_targets(kept, order)
        values = np.array([row.values for row in found if not row.error])
        return cls(
            kept,
            order,
            wanted,
            dict(zip(names, values.T, strict=True)),
            _joined_by_copies(kept, _given_groups(kept)),
            {row.id: row.error for row in found if row.error},
        )

    def rows(self, features: Sequence[str], seed: int) -> regression.Rows:
        values = np.column_stack([self.columns[name] for name in features])
        levels = list(self.wanted.levels.values())
        return regression.Rows(values, self.wanted.values, self.groups, levels, seed)

    def scale(self, cuts: list[float]) -> Scale:
        wanted = self.wanted
        # A number may measure ease. Word rarity and sentence length tell which way it runs.
        falls = rank_correlation(self.columns["dale_chall_adjusted"], wanted.values) < -0.2
        harder = -1 if falls and _is_numeric(wanted, self.order) else 1
        return Scale("levels" if wanted.levels else "continuous", list(wanted.levels), cuts, harder)

    def margins(self, tested: np.ndarray, scores: np.ndarray) -> Margins:
        """In up to three classes of length, of a hundred texts or more."""
        words, errors = self.columns["words"][tested], scores - self.wanted.values[tested]
        classes = np.array_split(np.argsort(words), min(max(len(words) // 100, 1), 3))
        return Margins.measure([(words[rows], errors[rows]) for rows in classes])

    def trained(
        self, model: Model, protocol: str, tested: np.ndarray, unseen: Mapping[str, Predicted]
    ) -> Trained:
        """`unseen` has what "model" and each of the `BASELINES` predict for the `tested` rows."""
        truth = replace(self.wanted, values=self.wanted.values[tested])
        scores = {title: _scores(*predicted, truth) for title, predicted in unseen.items()}
        best = min(_FORMULAS, key=lambda name: scores[name]["mean_error"])
        return Trained(
            model,
            len(self.items),
            int(self.groups.max()) + 1,
            protocol,
            {title: scores[title] for title in ("model", "length", best)},
            _leaks(self.items, self.wanted, _given_groups(self.items)),
            self.failed,
        )


def _given_groups(items: Sequence[Labelled]) -> np.ndarray:
    return np.unique([item.group for item in items], return_inverse=True)[1]


def _joined_by_copies(items: Sequence[Labelled], groups: np.ndarray) -> np.ndarray:
    """Groups that share a text become one, or a copy would be tested on its original."""
    first: dict[str, int] = {}
    others = [
        first.setdefault(" ".join(i.document.text.casefold().split()), g)
        for i, g in zip(items, groups, strict=True)
    ]
    links = sparse.coo_array(
        (np.ones(len(groups)), (groups, others)), shape=(groups.max() + 1,) * 2
    )
    count, joined = csgraph.connected_components(links, directed=False)
    if count < GROUPS_AT_LEAST:
        raise DifficultyError(
            f"Training needs {GROUPS_AT_LEAST} groups. Texts are repeated across groups, which "
            f"leaves {count}. Remove the copies."
        )
    return joined[groups]


def _is_numeric(wanted: Targets, order: str) -> bool:
    return not order and not any(
        character.isalpha() for name in wanted.levels for character in name
    )


def _checked_targets(items: Sequence[Labelled], order: str) -> Targets:
    groups = len({item.group for item in items})
    if len(items) < ROWS_AT_LEAST or groups < GROUPS_AT_LEAST:
        raise DifficultyError(
            f"Training needs at least {ROWS_AT_LEAST} labelled texts in {GROUPS_AT_LEAST} groups. "
            f"There are {len(items)} usable texts in {groups} groups."
        )
    wanted = targets([item.label for item in items], order)
    spread = Counter(
        value for value, _ in set(zip(wanted.values, (i.group for i in items), strict=True))
    )
    for level, value in wanted.levels.items():
        if spread[value] < GROUPS_A_LEVEL and not _is_numeric(wanted, order):
            raise DifficultyError(
                f"The level {level!r} has texts from {spread[value]} groups, and needs "
                f"{GROUPS_A_LEVEL}. Add texts, or merge it with its neighbour."
            )
    return wanted


def _scores(scores: np.ndarray, levels: np.ndarray, wanted: Targets) -> dict[str, float]:
    both_vary = np.ptp(scores) and np.ptp(wanted.values)
    found = {
        "pearson": float(np.corrcoef(scores, wanted.values)[0, 1]) if both_vary else np.nan,
        "spearman": rank_correlation(scores, wanted.values),
        "mean_error": float(np.abs(scores - wanted.values).mean()),
    }
    if wanted.levels:
        found["accuracy"] = float(
            np.mean(np.array(list(wanted.levels.values()))[levels] == wanted.values)
        )
    return found


def _leaks(items: Sequence[Labelled], wanted: Targets, groups: np.ndarray) -> list[Leak]:
    """Many levels, or a continuous score, are audited in thirds."""
    names, labels = (
        list(wanted.levels),
        np.searchsorted(list(wanted.levels.values()), wanted.values),
    )
    if not 0 < len(names) <= 6:
        thirds = np.searchsorted(np.quantile(wanted.values, [1 / 3, 2 / 3]), wanted.values)
        present, labels = np.unique(thirds, return_inverse=True)
        names = [("lowest", "middle", "highest")[third] for third in present]
    if len(names) < 2:
        return []
    data = Dataset((), np.empty((len(items), 0)), labels, groups, len(names))
    return audit([i.document.id for i in items], [i.document.text for i in items], data, names)
