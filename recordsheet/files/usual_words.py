"""Describes how players word their own tables, and compares such words in any order."""

import re
from collections.abc import Callable, Mapping, Sequence
from functools import lru_cache

from msgspec import Struct

from recordsheet.files.toml import Table
from recordsheet.text.words import fold_key

_FILLERS = {"a", "an", "the", "of", "in", "value", "rating", "no"}

Words = frozenset[str]


class UsualWords(Struct, frozen=True, kw_only=True):
    """A game gives the words that players use in place of its own. Each phrase may come in any order of words."""

    headings: Mapping[str, Sequence[str]] = {}
    """These are listed by our heading. A phrase that is under two headings is ambiguous."""
    values: Mapping[str, Mapping[str, Sequence[str]]] = {}
    """These are listed by our heading, and then by our word."""
    measures: Sequence[str] = ()
    """These may follow a figure, as "pts" does, and say nothing more."""
    stand_ins: Mapping[str, str] = {}
    """Where a table has no column for the first heading, the second one's cell serves for both."""
    doubts: Callable[[Table], list[str]] = lambda table: []
    """This warns of whatever in a design was read as written, but was probably meant otherwise."""


@lru_cache(maxsize=10_000)
def words_of(phrase: str) -> Words:
    """Give the form in which phrases are compared. "Armour (front)" is "front armor"."""
    text = fold_key(re.sub(r"(?<=[a-z])(?=[A-Z][a-z])", " ", phrase[:200]))
    text = re.sub(r"\b(\w)\.(?=\w\b)", r"\1", text)  # N.C.O. is one word.
    return frozenset(word.removesuffix("s") or word for word in re.findall(r"[^\W\d_]+|\d+", text)) - _FILLERS
