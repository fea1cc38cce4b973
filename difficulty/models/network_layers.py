"""The layers of Nadeem and Ostendorf (2018), whose equation numbers these are.

A batch is not padded. Its sequences lie end to end in one tensor, and `lengths` tells them apart.
"""

from collections.abc import Sequence
from typing import Any

from difficulty.core.errors import MissingExtraError

try:
    import torch
    from torch import Tensor, nn
    from torch.nn import functional
except ImportError as error:
    raise MissingExtraError("An attention network", "neural") from error

_ATTENTION_CELLS = 100


def owners(lengths: Tensor) -> tuple[Tensor, Tensor]:
    """For each item, the number of its sequence and its place in it."""
    sequence = torch.repeat_interleave(lengths)
    starts = lengths.cumsum(0) - lengths
    return sequence, torch.arange(len(sequence), device=lengths.device) - starts[sequence]


class BidirectionalGru(nn.Module):
    """Equations 1 to 3, with layer normalisation inside the cell (Ba et al., 2016).

    Both directions advance in one matrix product, and a sequence leaves the batch when it ends.
    """

    def __init__(self, inputs: int, cells: int) -> None:
        super().__init__()
        self.cells = cells
        self.from_input = nn.Parameter(torch.randn(2, inputs, 3 * cells) / inputs**0.5)
        self.from_state = nn.Parameter(torch.randn(2, cells, 3 * cells) / cells**0.5)
        self.input_gain = nn.Parameter(torch.ones(2, 1, 3 * cells))
        self.state_gain = nn.Parameter(torch.full((2, 1, 3 * cells), 0.5))
        self.bias = nn.Parameter(torch.zeros(2, 1, 3 * cells))

    def forward(self, items: Tensor, lengths: Tensor) -> Tensor:
        sequence, place = owners(lengths)
        rank = lengths.argsort(descending=True, stable=True).argsort()[sequence]
        # For each direction: the items by step, and within a step the longest sequence first.
        steps = torch.stack([place, lengths[sequence] - 1 - place])
        order = (steps * len(lengths) + rank).argsort(dim=1)
        ordered = items.index_select(0, order.flatten()).view(2, len(items), -1)
        driven = torch.addcmul(self.bias, _normal(ordered @ self.from_input), self.input_gain)
        sizes, state = place.bincount().tolist(), items.new_zeros(2, len(lengths), self.cells)
        previous: list[Tensor] = []
        taps = _SharedGradient.apply(self.from_state, previous, len(items)).split(sizes, dim=1)
        states, weights = [], self.from_state.detach()
        for drive, tap in zip(driven.split(sizes, dim=1), taps, strict=True):
            state = state[:, : drive.shape[1]]
            previous.append(state.detach())
            state = self._step(drive, torch.baddbmm(tap, state, weights), state)
            states.append(state)
        directions = zip(torch.cat(states, dim=1), order.argsort(dim=1), strict=True)
        return torch.cat([each.index_select(0, back) for each, back in directions], dim=1)

    def _step(self, drive: Tensor, recalled: Tensor, state: Tensor) -> Tensor:
        sizes = [2 * self.cells, self.cells]
        input_gates, input_new = drive.split(sizes, dim=2)
        state_gates, state_new = (_normal(recalled) * self.state_gain).split(sizes, dim=2)
        reset, update = (input_gates + state_gates).sigmoid().chunk(2, dim=2)
        return torch.lerp(torch.addcmul(input_new, reset, state_new).tanh(), state, update)


class _SharedGradient(torch.autograd.Function):
    """Zeros to add to each step's `state @ weights`, through which the weights get their gradient.

    It is then one large product. Autograd would make and add a whole matrix at every step.
    """

    @staticmethod
    def forward(context: Any, weights: Tensor, states: list[Tensor], items: int) -> Tensor:
        context.states = states  # the caller fills this list afterwards
        return weights.new_zeros(()).expand(2, items, weights.shape[2])

    @staticmethod
    def backward(context: Any, gradient: Tensor) -> tuple[Tensor, None, None]:
        return torch.cat(context.states, dim=1).mT @ gradient, None, None


def _normal(values: Tensor) -> Tensor:
    return functional.layer_norm(values, values.shape[-1:])


class TaskAttention(nn.Module):
    """Equations 4 to 6, and 9 to 12: each sequence's weighted mean, and each item's weight."""

    def __init__(self, inputs: int) -> None:
        super().__init__()
        self.projection = nn.Linear(inputs, _ATTENTION_CELLS)
        self.context = nn.Linear(_ATTENTION_CELLS, 1, bias=False)

    def forward(self, items: Tensor, lengths: Tensor) -> tuple[Tensor, Tensor]:
        sequence, place = owners(lengths)
        scores = items.new_full((len(lengths), int(lengths.max())), -torch.inf)
        scores[sequence, place] = self.context(self.projection(items).tanh())[:, 0]
        weights = scores.softmax(dim=1)[sequence, place]
        means = items.new_zeros(len(lengths), items.shape[1])
        return means.index_add(0, sequence, weights[:, None] * items), weights


class ContextAttention(nn.Module):
    """Equations 13 to 17: each word between its views of the sentences before and after.

    Where a text has no such sentence, the view is zero.
    """

    def __init__(self, inputs: int) -> None:
        super().__init__()
        self.score = nn.Linear(inputs, inputs, bias=False)

    def forward(self, words: Tensor, lengths: Tensor, sentences: Tensor) -> Tensor:
        """`lengths` counts each sentence's words, and `sentences` each text's sentences."""
        sentence, place = owners(lengths)
        count, width = len(lengths), int(lengths.max())
        slots = sentence * width + place

        def padded(values: Tensor) -> Tensor:
            grid = values.new_zeros(count * width, values.shape[1])
            return grid.index_copy_(0, slots, values).view(count, width, -1)

        queries, states = padded(self.score(words)), padded(words)
        is_padding = torch.arange(width, device=words.device) >= lengths[:, None]
        text = torch.repeat_interleave(sentences)
        numbers = torch.arange(count, device=words.device)

        def view(step: int) -> Tensor:
            other = (numbers + step).clamp(0, count - 1)
            exists = (other != numbers) & (text[other] == text)
            keys = states.index_select(0, other)
            scores = (queries @ keys.mT).masked_fill(is_padding[other, None], -torch.inf)
            seen = (scores.softmax(dim=2) * exists[:, None, None]) @ keys
            return seen.flatten(0, 1).index_select(0, slots)

        return torch.cat([view(-1), words, view(1)], dim=1)


class ProportionalOdds(nn.Module):
    """Equations 7 and 8. Each threshold is the one before plus a gap, so they stay in order."""

    def __init__(self, inputs: int, levels: int) -> None:
        super().__init__()
        self.weights = nn.Linear(inputs, 1, bias=False)
        self.first = nn.Parameter(torch.zeros(1))
        self.log_gaps = nn.Parameter(torch.zeros(levels - 2))

    def forward(self, vectors: Tensor) -> Tensor:
        return self.weights(vectors)[:, 0]

    @property
    def thresholds(self) -> Tensor:
        return torch.cat([self.first, self.log_gaps.exp()]).cumsum(0)

    @torch.no_grad()
    def start_from(self, shares: Sequence[float]) -> None:
        """Set the thresholds so that a latent score of 0 gives each level this probability."""
        thresholds = torch.tensor(shares).cumsum(0)[:-1].logit()
        self.first.copy_(thresholds[:1])
        self.log_gaps.copy_(thresholds.diff().log())

    def probabilities(self, latent: Tensor) -> Tensor:
        at_most = (self.thresholds - latent[:, None]).sigmoid()
        return functional.pad(functional.pad(at_most, (1, 0)), (0, 1), value=1).diff(dim=1)

    def losses(self, latent: Tensor, lowest: Tensor, highest: Tensor) -> Tensor:
        """Minus the log of the probability of a level from `lowest` to `highest`, for each text."""
        far = self.first.new_full((1,), 1e4)
        edges = torch.cat([-far, self.thresholds, far])
        below, above = edges[lowest], edges[highest + 1]
        # The difference of two sigmoids, as a product, which does not round to zero in the tails.
        return -(
            functional.logsigmoid(above - latent)
            + functional.logsigmoid(latent - below)
            + (-(below - above).expm1()).log()
        )
