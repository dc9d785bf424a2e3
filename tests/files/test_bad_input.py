"""Whatever is thrown at our own parsers, they answer or refuse. They never crash."""

from contextlib import suppress

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from random_play import example

from recordsheet.engine.edits import Edit
from recordsheet.engine.entries import plain
from recordsheet.engine.errors import Refusal
from recordsheet.engine.requests import Answers, Roll, dice
from recordsheet.engine.typed_dice import take
from recordsheet.files.battle_file import read_battle, write_battle
from recordsheet.files.games import GAME_KEYS, files_for
from recordsheet.files.library import BUILT_IN
from recordsheet.files.spreadsheets import _headings, import_designs
from recordsheet.sheets.games import pages_of
from recordsheet.shellshock.notation import read_cells, read_dsp, write_cells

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


@settings(max_examples=1500)
@given(text=JUNK, count=st.integers(1, 3), sides=st.sampled_from([6, 10, 20, 100]))
def test_dice_cells_and_dsp(text, count, sides):
    with suppress(Refusal):
        given_dice = take(
            Roll("hit", "", "", dice("hit", count, sides), open_ended=sides == 10), text, Answers()
        ).values
        assert "hit:total" in given_dice or (
            len(given_dice) >= count and all(1 <= face <= sides for face in given_dice.values())
        )
    with suppress(Refusal):
        cells = read_cells(text)
        assert set(cells) <= set(range(1, 101)) and read_cells(write_cells(cells)) == cells
    with suppress(Refusal):
        dsp = read_dsp(text)
        assert dsp is None or read_dsp(str(dsp)) == dsp


@settings(max_examples=400)
@given(
    headings=st.lists(st.sampled_from(sorted(set(_headings().values()))), max_size=4),
    rows=st.lists(st.lists(JUNK, max_size=6), max_size=4),
)
def test_tables(tmp_path_factory, headings, rows):
    path = tmp_path_factory.getbasetemp() / "junk.csv"
    path.write_text("\n".join("\t".join(row) for row in (["name", *headings], *rows)), "utf-8")
    with suppress(Refusal):
        assert all(listing.design.name for listing in import_designs(path, BUILT_IN))


@pytest.mark.parametrize("game", GAME_KEYS)
@settings(max_examples=60)
@given(edits=st.lists(st.tuples(st.integers(0, 10_000), JUNK), min_size=8, max_size=12))
def test_whatever_a_sheet_takes_is_saved_reopened_and_kept_as_a_design(qapp, tmp_path_factory, game, edits):
    history, path = example(game), tmp_path_factory.getbasetemp() / "edited.battle"
    for place, text in edits:
        unit = history.battle.unit(3 if game == "ultracombat" else 1)
        keys = [
            box.field for page in pages_of(game, history.battle, [unit]) for box in page if box.field and box.tab_stop
        ]
        field = history.game.field(history.battle, unit, keys[place % len(keys)])
        with suppress(Refusal):
            history.play(
                Edit(
                    unit=unit.id, field=keys[place % len(keys)], text=field.as_stored(text) if field.as_stored else text
                )
            )
    write_battle(path, history)
    assert plain(read_battle(path).battle) == plain(history.battle)
    assert files_for(game).design_of([history.battle.unit(unit.id)]).name


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ("a = " + "[" * 5000 + "]" * 5000, "nested more than"),
        ("a" + ".a" * 50_000 + " = 1", "nested more than"),
        ('name = "A"\necv = ' + "9" * 5000, "too many digits"),
        ('name = "A"\npercent_row = [' + "1," * 600_000 + "]", "at most 1 MiB"),
        ('game = "shellshock"' + '\n[[units]]\nname = "A"' * 60_000, "the most is 5000"),
        ("#" * (32 * 2**20 + 1), "too large"),
    ],
    ids=["lists", "keys", "digits", "long table", "units", "file"],
)
def test_input_past_a_limit_is_refused_by_name(cli, tmp_path, text, message):
    (tmp_path / "big.toml").write_text(text)
    result = cli("play", tmp_path / "big.toml")
    assert result.status == 2 and "big.toml" in result.err and message in result.err
