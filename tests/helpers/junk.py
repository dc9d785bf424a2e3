"""Text to throw at a parser, which must answer or refuse."""

from contextlib import suppress

from hypothesis import strategies as st

from recordsheet.text.errors import Refusal

SCRAPS = [
    "0",
    "1",
    "7",
    "10",
    "100",
    "999999999999",
    "٣",
    "²",
    "-",
    "–",
    "+",
    "/",
    ",",
    ";",
    " ",
    "=",
    ".",
    "e",
    "nan",
    "Q",
    "to",
    "yes",
    "'",
    '"',
    "M4",
    "\x00",
]
JUNK = st.lists(st.sampled_from(SCRAPS), max_size=7).map("".join) | st.text(max_size=8)
REFUSED = object()
GAP = st.sampled_from([" ", ",", ", ", ";", "  "])


def unless_refused(read, *arguments):
    with suppress(Refusal):
        return read(*arguments)
    return REFUSED
