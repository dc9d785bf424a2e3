"""Counts how many pairs can be made at once, by Edmonds' blossom algorithm. Taking pairs as they come makes too few."""

from collections import deque
from collections.abc import Callable, Sequence
from typing import TypeVar

T = TypeVar("T")


def most_pairs(items: Sequence[T], may_pair: Callable[[T, T], bool]) -> int:
    neighbours = [[j for j, b in enumerate(items) if i != j and may_pair(a, b)] for i, a in enumerate(items)]
    mate: dict[int, int] = {}
    for root in range(len(items)):
        if root not in mate:
            _augment(root, neighbours, mate)
    return len(mate) // 2


def _augment(root: int, neighbours: Sequence[Sequence[int]], mate: dict[int, int]) -> None:
    """Find a path of alternate unpaired and paired edges from the root to another free vertex, and flip it."""
    parent: dict[int, int] = {}
    base = list(range(len(neighbours)))
    outer, queue = {root}, deque([root])

    def bases_to_root(vertex: int) -> list[int]:
        path = [base[vertex]]
        while path[-1] != root:
            path.append(base[parent[mate[path[-1]]]])
        return path

    def shrink(one: int, other: int) -> None:
        """Treat the odd cycle that this edge closes as one vertex."""
        above = set(bases_to_root(one))
        stem = next(each for each in bases_to_root(other) if each in above)
        blossom = set()
        for vertex, child in ((one, other), (other, one)):
            while base[vertex] != stem:
                blossom |= {base[vertex], base[mate[vertex]]}
                parent[vertex], child = child, mate[vertex]
                vertex = parent[child]
        inside = [vertex for vertex, its_base in enumerate(base) if its_base in blossom]
        for vertex in inside:
            base[vertex] = stem
        queue.extend(vertex for vertex in inside if vertex not in outer)
        outer.update(inside)

    while queue:
        here = queue.popleft()
        for there in neighbours[here]:
            if base[here] == base[there] or mate.get(here) == there:
                continue
            if there in outer:
                shrink(here, there)
            elif there not in parent:
                parent[there] = here
                if there not in mate:
                    _flip(there, parent, mate)
                    return
                outer.add(mate[there])
                queue.append(mate[there])


def _flip(end: int | None, parent: dict[int, int], mate: dict[int, int]) -> None:
    while end is not None:
        before = parent[end]
        following = mate.get(before)
        mate[end], mate[before] = before, end
        end = following
