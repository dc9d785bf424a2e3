"""Small helpers for writing sentences and for matching what players type."""

import difflib
import re
import unicodedata
from collections import Counter
from collections.abc import Iterable, Iterator, Mapping, Sequence
from functools import lru_cache
from typing import NamedTuple, TypeVar

from recordsheet.text.errors import Refusal

T = TypeVar("T")

_DASHES = str.maketrans(dict.fromkeys("‐‑‒–—―−", "-"))
_ACCENTS = re.compile("[\u0300-\u036f]")
_PLAIN_LETTERS = str.maketrans({"ø": "o", "ł": "l", "đ": "d", "ħ": "h", "ı": "i", "æ": "ae", "œ": "oe"})
"""Unicode does not take these apart, but a player who lacks the key types them so."""
_NUMBERED = re.compile(r"(.*\S) ?#([0-9]{1,6})")
_EXACT, _BEGINS, _INITIALS = range(3)
"""The three best ways in which typed letters can fit a name."""
_NEAR = 0.75
"""Two names are near if they share this much of their letters, which allows one slip in four letters."""


def plain_dashes(text: str) -> str:
    return text.translate(_DASHES)


@lru_cache(maxsize=10_000)
def fold(name: str) -> str:
    """Give the form in which two names are compared."""
    return " ".join(plain_dashes(unicodedata.normalize("NFKC", name)).casefold().split())


@lru_cache(maxsize=10_000)
def search_form(text: str) -> str:
    """Give the form in which a search compares, which has no accents. Élan and Elan are still two names."""
    bare = _ACCENTS.sub("", unicodedata.normalize("NFD", fold(text)))
    return unicodedata.normalize("NFC", bare).translate(_PLAIN_LETTERS)


@lru_cache(maxsize=10_000)
def fold_key(key: str) -> str:
    """Give the form in which keys and fixed words are compared."""
    return re.sub(r"[ _-]+", "_", fold(key)).replace("armour", "armor")


def quoted(value: object) -> str:
    text = " ".join(str(value).split())
    return f'"{text[:57]}..."' if len(text) > 60 else f'"{text}"'


def shortened(name: str, most: int = 24) -> str:
    """Cut a long name in the middle, since names often differ only at the end."""
    return name if len(name) <= most else f"{name[: most - 7].rstrip()}…{name[-6:].lstrip()}"


def cut_short(text: str, most: int) -> str:
    return text if len(text) <= most else f"{text[: most - 1].rstrip()}…"


def nearest(name: str, known: Iterable[str]) -> str | None:
    """Find the known name that this one is a slip for. One that merely has a few letters in common is no help."""
    folded = {fold(candidate): candidate for candidate in known}
    near = difflib.get_close_matches(fold(name)[:100], folded, n=1, cutoff=_NEAR)
    return folded[near[0]] if near else None


def suggest(name: str, known: Iterable[str]) -> str:
    """Make a sentence to follow a refusal, if a known name is near this one, or is the only one that begins with it."""
    known = list(known)
    longer = [candidate for candidate in known if fold_key(candidate).startswith(f"{fold_key(name)}_")]
    near = nearest(name, known) or (longer[0] if len(longer) == 1 else None)
    return f" The nearest is {quoted(near)}." if near else ""


def look_up(name: str, known: Mapping[str, T], what: str) -> T:
    if name in known:
        return known[name]
    wanted = fold(name)
    for candidate, value in known.items():
        if fold(candidate) == wanted:
            return value
    raise Refusal(f"there is no {what} called {quoted(name)}.{suggest(name, known)}")


def twins(first: str, second: str, what: str) -> str:
    """Say that two things have one name, and why that is so if they are spelled differently."""
    clash = f"two {what} are called {quoted(first)}"
    if quoted(first) != quoted(second):
        reason = "capitals make" if first.casefold() == second.casefold() else "the way that it is typed makes"
        clash += f": {quoted(first)} and {quoted(second)} are one name, since {reason} no difference"
    return f"{clash}. Give each its own name."


def refuse_twins(names: Iterable[str], what: str) -> None:
    seen: dict[str, str] = {}
    for name in names:
        if fold(name) in seen:
            raise Refusal(twins(seen[fold(name)], name, what))
        seen[fold(name)] = name


def unused_name(name: str, taken: Iterable[str]) -> str:
    return unused_names([name], taken)[0]


def unused_names(names: Iterable[str], taken: Iterable[str]) -> list[str]:
    """Number each name that is taken, or that comes again. Mason gives "Mason #2", and that gives "Mason #3"."""
    wanted, used = list(names), {fold(other) for other in taken}
    # A copy must not take the name of one that comes later in the list.
    spoken_for = used | {fold(name) for name in wanted}
    last_copy: dict[str, int] = {}
    found = []
    for name in wanted:
        candidate = name
        if fold(name) in used:
            numbered = _NUMBERED.fullmatch(name)
            stem, own_number = (numbered[1], int(numbered[2])) if numbered else (name, 1)
            while fold(candidate) in spoken_for:
                last_copy[name] = last_copy.get(name, own_number) + 1
                candidate = f"{stem[:190]} #{last_copy[name]}"
        used.add(fold(candidate))
        spoken_for.add(fold(candidate))
        found.append(candidate)
    return found


def begins_a_word(typed: str, names: Iterable[str]) -> bool:
    """Say whether one of these names is being spelled out. A single letter must have its accent right."""
    form = search_form if len(typed) > 1 else fold
    return any(f" {form(typed)}" in f" {form(name)}" for name in names)


def best_matches(typed: str, names: Sequence[str]) -> list[int]:
    """List positions of the names that a few typed letters could mean, best first. Initials match: "pb", "m2"."""
    return [match.position for match in _matches(typed, names)]


def rivals(typed: str, names: Sequence[str]) -> list[int]:
    """List positions of the names that have an equal claim to a few typed letters.

    The beginning of one name is no better than the initials of another: "bi" is Bison and Badger II alike.
    """
    matches = _matches(typed, names)
    if not matches:
        return []
    best = matches[0]
    if best.fit == _EXACT:
        return [match.position for match in matches if match[:-1] == best[:-1]]
    fits = {_BEGINS, _INITIALS} if best.fit <= _INITIALS else {best.fit}
    return [match.position for match in matches if match.fit in fits and match.cuts_a_number == best.cuts_a_number]


def could_be(typed: str, names: Sequence[str]) -> str:
    return f"{quoted(typed)} could be {some(names, last='or')}."


def sole_match(typed: str, names: Sequence[str]) -> int:
    """Give the position of the one name that these letters mean, and refuse if they mean none or several."""
    found = rivals(typed, names)
    if not found:
        raise Refusal(f"nothing matches {quoted(typed)}.")
    if len({names[position] for position in found}) > 1:
        raise Refusal(could_be(typed, [names[position] for position in found]))
    return found[0]


class _Match(NamedTuple):
    cuts_a_number: bool
    """The "m1" that is Mason #1 cuts the number of Mason #12."""
    fit: int
    accents_differ: bool
    position: int


def _matches(typed: str, names: Sequence[str]) -> list[_Match]:
    wanted = search_form(typed)
    letters = "".join(re.findall(r"\w", wanted))
    found = []
    for position, (name, parts) in enumerate(zip(names, _words_of(tuple(names)), strict=True)):
        folded = search_form(name)
        tests = (
            folded == wanted,
            folded.startswith(wanted),
            bool(letters) and _starts_words(letters, parts, may_skip=False),
            bool(letters) and _starts_words(letters, parts, may_skip=True),
            wanted in folded,
        )
        if any(tests):
            accents_differ = wanted in folded and fold(typed) not in fold(name)
            found.append(
                _Match(not tests[0] and _cuts_a_number(wanted, parts), tests.index(True), accents_differ, position)
            )
    return sorted(found)


def _cuts_a_number(typed: str, parts: Sequence[str]) -> bool:
    numbers = re.findall(r"[0-9]+", " ".join(parts))
    return any(digits not in numbers for digits in re.findall(r"[0-9]+", typed))


@lru_cache(maxsize=16)
def _words_of(names: tuple[str, ...]) -> list[list[str]]:
    """Split each name into words. Beside a Mason #2, plain Mason counts as Mason #1, so that "m1" finds it."""
    split = [re.findall(r"#?\w+", search_form(name)) for name in names]
    copies = {(tuple(words[:place]), word) for words in split for place, word in enumerate(words) if word[0] == "#"}
    stems = {stem for stem, _ in copies if stem and (stem, "#1") not in copies}
    for words in split:
        if not any(word[0] == "#" for word in words):
            length = next((length for length in range(len(words), 0, -1) if tuple(words[:length]) in stems), 0)
            if length:
                words.insert(length, "#1")
    return [[word.removeprefix("#") for word in words] for words in split]


def _starts_words(letters: str, parts: Sequence[str], *, may_skip: bool) -> bool:
    """Say whether the letters split into the beginnings of these words, in order."""
    reached = {0}
    for part in parts:
        further = {
            start + length
            for start in reached
            for length in range(1, min(len(part), len(letters) - start) + 1)
            if letters.startswith(part[:length], start)
        }
        if len(letters) in further:
            return True
        reached = reached | further if may_skip else further
    return False


def listed(items: Iterable[object], last: str = "and") -> str:
    names = [str(item) for item in items]
    return f"{', '.join(names[:-1])} {last} {names[-1]}" if len(names) > 1 else "".join(names)


def number(value: float) -> str:
    """Write a figure as players write it: 14.5, but 14 rather than 14.0."""
    return f"{value:.3f}".rstrip("0").rstrip(".")


def counted(count: float, one: str, many: str = "") -> str:
    return f"{number(count)} {one if count == 1 else many or one + 's'}"


def spelled(count: int, one: str) -> str:
    """Count a few things in words, as in "one hit" and "two hits"."""
    words = ("no", "one", "two", "three", "four", "five", "six", "seven", "eight", "nine")
    return f"{words[count] if count < len(words) else count} {one if count == 1 else one + 's'}"


def for_each(counts: Mapping[str, int]) -> str:
    """Write "7 for Rebels and none for UN", which is right whether a name is singular or plural."""
    return some([f"{count or 'none'} for {shortened(name)}" for name, count in counts.items()])


def amount_in_words(amount: int, sign: str = "") -> str:
    """Write a figure with its thousands marked, and a true minus. With a `sign` of "+", a gain has one too."""
    return f"{amount:{sign},}".replace("-", "−")


def signed(value: int) -> str:
    return f"−{-value}" if value < 0 else f"+{value}"


def summed(terms: Iterable[tuple[str, int]]) -> str:
    """Write a sum with each term named, such as "Ballistic 11 + range 1". Later terms of zero are left out."""
    (first, start), *rest = terms
    return f"{first} {start}" + "".join(
        f" {'−' if value < 0 else '+'} {name} {abs(value)}" for name, value in rest if value
    )


def runs(numbers: Iterable[int], dash: str = "–") -> list[str]:
    """Write consecutive numbers as ranges, in the order given: 22, 29, 30, 31 gives "22" and "29–31"."""
    found: list[list[int]] = []
    for value in numbers:
        if found and found[-1][1] == value - 1:
            found[-1][1] = value
        else:
            found.append([value, value])
    return [str(first) if first == last else f"{first}{dash}{last}" for first, last in found]


def capital(text: str) -> str:
    return text[:1].upper() + text[1:]


def some(names: Sequence[str], most: int = 4, last: str = "and") -> str:
    """Write a list that is cut short where it would run on: "A, B, C and 9 more"."""
    return listed(names if len(names) <= most else [*names[: most - 1], f"{len(names) - most + 1} more"], last)


def tallied(names: Iterable[str]) -> str:
    return listed(name if count == 1 else f"{count} × {name}" for name, count in Counter(names).items())


def initials(name: str) -> str:
    """Give a name's initials in lower case, as they are typed, so that they cannot be taken for a chit."""
    words = [found[0] for word in name.lower().split() if (found := re.search(r"\w+", word.replace(".", "")))]
    from_first_word = 2 if len(words) == 1 or "-" in name else 1
    letters = ""
    for place, word in enumerate(words):
        length = 1 if place else from_first_word
        letters += word if word.isdecimal() else word[:length]
    return letters[:3]


def own_initials(names: Sequence[str]) -> list[str]:
    """Give each name up to three letters that no other answers to. One with none gets its first two."""
    split = _words_of(tuple(names))
    forms = [
        [form for form in (search_form(initials(name)), *_short_forms(words)) if not _cuts_a_number(form, words)]
        for name, words in zip(names, split, strict=True)
    ]
    claims = Counter(form for own in forms for form in set(own))
    return [
        next((form for form in own if claims[form] == 1), "".join(words[:1])[:2])
        for words, own in zip(split, forms, strict=True)
    ]


def _short_forms(words: Sequence[str]) -> Iterator[str]:
    """Give the ways to begin these words in up to three letters, the most natural first."""
    for lengths in ((1, 1), (2,), (1, 1, 1), (2, 1), (1, 2), (3,), (1,)):
        if len(lengths) <= len(words):
            yield "".join(word[:length] for word, length in zip(words, lengths, strict=False))
    if len(words) > 2:
        yield words[0][0] + words[-1][: 2 if words[-1].isdecimal() else 1]
