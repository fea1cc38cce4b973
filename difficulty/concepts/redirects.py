"""Following redirects, by one rule on every back end."""

import sys
from collections.abc import Iterable, Mapping

MAX_HOPS = 3


def redirect_table(pairs: Iterable[tuple[str, str]]) -> dict[str, str]:
    """Each name's target. A redirect to itself is none; of two targets, the first by name wins.

    >>> redirect_table([("a", "a"), ("b", "c"), ("b", "d")])
    {'b': 'c'}
    """
    table: dict[str, str] = {}
    for name, target in pairs:
        if name != target:
            # Millions of redirects share far fewer targets.
            table[name] = sys.intern(min(target, table.get(name, target)))
    return table


def resolve(name: str, redirects: Mapping[str, str]) -> str:
    """The end of a chain of redirects. In a loop or an overlong chain, a name stands for itself.

    >>> resolve("a", {"a": "b", "b": "c"}), resolve("a", {"a": "b", "b": "a"})
    ('c', 'a')
    """
    target = name
    for _ in range(MAX_HOPS):
        target = redirects.get(target, target)
    return name if target in redirects else target
