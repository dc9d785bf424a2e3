"""Cells and D/S/P read as they were typed, and junk is read or refused."""

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from junk import GAP, JUNK, REFUSED, unless_refused

from recordsheet.games.shellshock.rules.notation import read_cells, read_dsp, write_cells
from recordsheet.text.errors import Refusal


@pytest.mark.slow
@settings(max_examples=500)
@given(
    ranges=st.lists(st.lists(st.integers(1, 100), min_size=2, max_size=2).map(sorted), max_size=4),
    dash=st.sampled_from(["-", "–", " to ", ".."]),
    gap=GAP,
    junk=JUNK,
)
def test_cells(ranges, dash, gap, junk):
    text = gap.join(f"{first}{dash}{last}" for first, last in ranges)
    assert set(read_cells(text)) == {cell for first, last in ranges for cell in range(first, last + 1)}
    for wrong in ("Q", "101", f"9{dash}8"):
        with pytest.raises(Refusal):
            read_cells(text + gap + wrong)

    cells = unless_refused(read_cells, junk)
    if cells is not REFUSED:
        assert set(cells) <= set(range(1, 101)) and read_cells(write_cells(cells)) == cells


@pytest.mark.slow
@settings(max_examples=500)
@given(figures=st.tuples(*[st.integers(0, 100)] * 3), gap=GAP | st.just("/"), junk=JUNK)
def test_dsp(figures, gap, junk):
    text = gap.join(map(str, figures))
    assert read_dsp(text) == read_dsp("D{} S{} P{}".format(*figures)) == figures
    for wrong in (f"{text}{gap}1", f"{text}Q"):
        with pytest.raises(Refusal):
            read_dsp(wrong)

    dsp = unless_refused(read_dsp, junk)
    if dsp is not REFUSED and dsp is not None:
        assert read_dsp(str(dsp)) == dsp
