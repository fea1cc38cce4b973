"""Following redirects, by one rule on every back end."""

from collections.abc import Mapping

MAX_HOPS = 3


def resolve(name: str, redirects: Mapping[str, str]) -> str:
    """The end of a chain of redirects. In a loop or an overlong chain, a name stands for itself.

    >>> resolve("a", {"a": "b", "b": "c"}), resolve("a", {"a": "b", "b": "a"})
    ('c', 'a')
    """
    target = name
    for _ in range(MAX_HOPS):
        target = redirects.get(target, target)
    return name if target in redirects else target
