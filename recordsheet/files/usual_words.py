"""Describes how players word their own tables, and compares such words in any order."""

import re
from collections.abc import Callable, Mapping, Sequence
from functools import lru_cache

from msgspec import Struct

from recordsheet.files.toml import Table
from recordsheet.text.words import fold_key

_FILLERS = {"a", "an", "the", "of", "in", "value", "rating", "no"}

Words = frozenset[str]


class WeaponList(Struct, frozen=True, kw_only=True):
    """Tells a list of weapons, which joins the library's parts, from a table of designs."""

    key: str = "weapons"
    """The key of that list, in a design and in a parts file alike."""
    signs: Sequence[str]
    """A list of weapons has a column for at least one of these headings."""
    ignored: Sequence[str] = ()
    """A design's headings that such a list may have too, though the library has no use for them."""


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
    pieces: Mapping[str, Mapping[str, Sequence[str]]] = {}
    """A figure in several pieces may have a column for each. They are listed by its heading, and then in order."""
    never_counts: Sequence[str] = ()
    """These headings take names, so a column of counts is something else: 40 under "Ammo" is no round's name."""
    made_up: Sequence[str] = ()
    """A table may do without these headings, each the first of its list, because `filled_in` supplies them."""
    filled_in: Callable[[Table, Table, list[str]], Table] = lambda table, old, notices: table
    """Supplies what a player's own table leaves unsaid, given any design that it changes, and adds notices."""
    weapon_list: WeaponList | None = None


@lru_cache(maxsize=10_000)
def words_of(phrase: str) -> Words:
    """Give the form in which phrases are compared. "Armour (front)" is "front armor"."""
    text = fold_key(re.sub(r"(?<=[a-z])(?=[A-Z][a-z])", " ", phrase[:200]))
    text = re.sub(r"\b(\w)\.(?=\w\b)", r"\1", text)  # N.C.O. is one word.
    return frozenset(word.removesuffix("s") or word for word in re.findall(r"[^\W\d_]+|\d+", text)) - _FILLERS
