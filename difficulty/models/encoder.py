"""MiniLM through ONNX Runtime, frozen: a vector for each stretch of a text."""

import os
from collections.abc import Iterator, Sequence
from functools import cache, reduce

import numpy as np

from difficulty.core.errors import DifficultyError, MissingExtraError
from difficulty.text.analysis import Analysis

REPOSITORY = "Xenova/all-MiniLM-L6-v2"
REVISION = "751bff37182d3f1213fa05d7196b954e230abad9"
# MiniLM was trained on 128 pieces, two of which mark the ends.
WINDOW = 126


class Encoder:
    def __init__(self, repository: str, revision: str) -> None:
        # ONNX Runtime reports to its maker unless this is set before it is imported.
        os.environ.setdefault("ORT_DISABLE_TELEMETRY", "1")
        try:
            import onnxruntime
            from huggingface_hub import hf_hub_download
            from tokenizers import Tokenizer
        except ImportError as error:
            raise MissingExtraError("This model", "encoder") from error
        try:
            vocabulary, network = (
                hf_hub_download(repository, name, revision=revision)
                for name in ("tokenizer.json", "onnx/model_quantized.onnx")
            )
        except OSError as error:
            raise DifficultyError(
                f"Cannot download {repository} from Hugging Face. It is needed once, and then "
                f"works offline. {error}"
            ) from error
        self._tokenizer = Tokenizer.from_file(vocabulary)
        self._tokenizer.no_padding()
        self._tokenizer.no_truncation()
        self._ends = self._tokenizer.encode("").ids
        onnxruntime.disable_telemetry_events()  # for builds that ignore the variable
        options = onnxruntime.SessionOptions()
        options.intra_op_num_threads = 1  # `--jobs` shares out the cores
        self._session = onnxruntime.InferenceSession(network, options, ["CPUExecutionProvider"])

    def text_vector(self, analysis: Analysis) -> np.ndarray:
        """The direction of the mean over every piece of the text."""
        return self._direction(self._pieces(analysis))

    def sentence_vectors(self, analysis: Analysis) -> np.ndarray:
        """A row for each sentence, read alone."""
        return np.array([self._direction([pieces]) for pieces in self._pieces(analysis)])

    def _pieces(self, analysis: Analysis) -> list[list[int]]:
        """From the analysis's spellings, so that wrapping and the style of quotes do not count."""
        sentences = (" ".join(analysis.tokens[s.start : s.stop]) for s in analysis.sentences)
        # The tokenizer refuses a lone surrogate.
        safe = (sentence.encode(errors="replace").decode() for sentence in sentences)
        return [self._tokenizer.encode(text, add_special_tokens=False).ids for text in safe]

    def _direction(self, sentences: Sequence[list[int]]) -> np.ndarray:
        total = reduce(
            np.add, (self._states(w).sum(axis=0, dtype=float) for w in windows(sentences))
        )
        return total / np.linalg.norm(total)

    def _states(self, window: list[int]) -> np.ndarray:
        # One window at a time: 8-bit ranges are set for a whole batch, so mates would matter.
        ids = np.array([[self._ends[0], *window, self._ends[1]]], np.int64)
        inputs = {"attention_mask": np.ones_like(ids), "token_type_ids": np.zeros_like(ids)}
        return self._session.run(None, {"input_ids": ids, **inputs})[0][0]


def windows(sentences: Sequence[list[int]], size: int = WINDOW) -> Iterator[list[int]]:
    """Every piece once, in windows of like length that hold whole sentences where they can.

    >>> list(windows([[1, 2], [3], [4, 5], [6, 7, 8, 9, 10, 11]], size=5))
    [[1, 2, 3], [4, 5, 6, 7, 8], [9, 10, 11]]
    """
    total = sum(map(len, sentences))
    aim = _even(total, size)
    window: list[int] = []
    for sentence in sentences:
        step = _even(len(sentence), size)
        for part in (sentence[at : at + step] for at in range(0, len(sentence), step)):
            if window and (len(window) + len(part) > size or len(window) + len(part) / 2 >= aim):
                yield window
                window = []
            window += part
    yield window


def _even(length: int, most: int) -> int:
    """The size of each of the fewest equal parts that hold no more than `most`."""
    return -(-length // -(-length // most)) if length else 1


@cache
def encoder(repository: str = REPOSITORY, revision: str = REVISION) -> Encoder:
    return Encoder(repository, revision)
