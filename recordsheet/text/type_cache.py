"""Remembers what is worked out from a type, for no longer than the type lives."""

from collections.abc import Callable
from functools import lru_cache, wraps
from typing import Any, TypeVar

from msgspec import Struct

T = TypeVar("T")


def per_type(work: Callable[[Any], T]) -> Callable[[Any], T]:
    """Keep a record type's result on the type itself.

    The game editor makes new types at every key, and an ordinary cache would keep them all. So would one with weak
    keys, since a result refers to its type.
    """
    name, for_others = f"_{work.__module__}.{work.__name__}", lru_cache(maxsize=256)(work)

    @wraps(work)
    def cached(kind: Any) -> T:
        if not isinstance(kind, type(Struct)):
            return for_others(kind)
        if name not in vars(kind):
            setattr(kind, name, work(kind))
        result: T = vars(kind)[name]
        return result

    return cached
