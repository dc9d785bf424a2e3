"""A pool holds things that are taken one at a time, such as the chits in a cup.

Every request keeps what it had to offer. With a copy for each, a long draw would fill the memory, so each has a view.
"""

from bisect import bisect_left
from collections.abc import Iterator, Mapping, Sequence
from typing import Generic, TypeVar

T_co = TypeVar("T_co", covariant=True)


class Pool(Generic[T_co]):
    def __init__(self, names: Mapping[int, T_co]) -> None:
        self.names = names
        self.left = list(names)
        self.taken: dict[int, int] = {}
        """For each key that has gone, this says how many went before it."""
        self._places = {key: place for place, key in enumerate(names)}

    def take(self, key: int) -> T_co:
        """Take this one out, and give its name."""
        del self.left[bisect_left(self.left, self._places[key], key=self._places.__getitem__)]
        self.taken[key] = len(self.taken)
        return self.names[key]


class Remaining(Mapping[int, T_co]):
    """Shows the names that a pool holds now. What is taken later stays in this view."""

    def __init__(self, pool: Pool[T_co]) -> None:
        self._pool = pool
        self._gone = len(pool.taken)

    def __getitem__(self, key: int) -> T_co:
        if key in self._pool.taken and self._pool.taken[key] < self._gone:
            raise KeyError(key)
        return self._pool.names[key]

    def __iter__(self) -> Iterator[int]:
        return (key for key in self._pool.names if key in self)

    def __len__(self) -> int:
        return len(self._pool.names) - self._gone

    def in_order(self) -> Sequence[int]:
        """Give the keys, which takes no time while nothing more has been taken."""
        return self._pool.left if len(self._pool.left) == len(self) else list(self)
