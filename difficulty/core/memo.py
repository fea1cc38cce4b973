"""Remembering what is worked out for each word."""

from collections.abc import Callable
from functools import partial, update_wrapper
from typing import TypeVar

K = TypeVar("K")
V = TypeVar("V")

_AT_MOST = 150_000


class _Memo(dict[K, V]):
    def __init__(self, function: Callable[[K], V]) -> None:
        self._function = function

    def __missing__(self, key: K) -> V:
        if len(self) >= _AT_MOST:
            self.clear()
        self[key] = value = self._function(key)
        return value


def remembered(function: Callable[[K], V]) -> Callable[[K], V]:
    """Like `lru_cache`, but it forgets everything when it is full.

    Keeping entries in order of use costs more than the look-up, and there are many for each token.
    """
    return update_wrapper(partial(_Memo(function).__getitem__), function)
