"""Whatever is thrown at our own parsers, they answer or refuse. They never crash.

Each fuzz test also gives input whose answer is known, so that a parser cannot pass by refusing everything.
"""

from collections import Counter

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from junk import JUNK, REFUSED, unless_refused
from random_play import example

from recordsheet.engine.actions.edits import Edit
from recordsheet.engine.state.record import plain
from recordsheet.files.battle.file import read_battle, write_battle
from recordsheet.files.games import files_for
from recordsheet.files.library.library import BUILT_IN
from recordsheet.files.tables.headings import headings_of
from recordsheet.files.tables.importing import import_designs
from recordsheet.games import game_keys
from recordsheet.sheets.games import sheets_for


@pytest.mark.slow
@settings(max_examples=400)
@given(
    headings=st.lists(
        st.sampled_from(sorted(set(headings_of(game_keys())) - {"name", "shock"})), max_size=4, unique=True
    ),
    rows=st.lists(st.lists(JUNK, max_size=6), max_size=4),
    shock=st.integers(1, 100),
)
def test_junk_below_a_design_is_refused_or_leaves_it_whole(tmp_path_factory, headings, rows, shock):
    path = tmp_path_factory.getbasetemp() / "junk.csv"

    def stoat_above(junk):
        table = [["name", *headings, "shock"], ["Stoat", *[""] * len(headings), str(shock)], ["Marten"], *junk]
        path.write_text("\n".join("\t".join(row) for row in table), "utf-8")
        first, *others = import_designs(path, BUILT_IN).listings
        assert others and all(listing.design.name for listing in others)
        return files_for(first.game).design_table(first.design)

    stoat = {"name": "Stoat", "shock": shock}
    assert stoat_above([]) == stoat
    assert unless_refused(stoat_above, rows) in (REFUSED, stoat)


@pytest.mark.slow
@pytest.mark.parametrize(
    ("game", "unit_id", "figure"), [("shellshock", 1, "design.shock"), ("ultracombat", 3, "morale")]
)
def test_whatever_a_sheet_takes_is_saved_reopened_and_kept_as_a_design(qapp, tmp_path, game, unit_id, figure):
    outcomes = Counter()

    def field(history, key):
        return history.game.field(history.battle, history.battle.unit(unit_id), key)

    def type_in(history, key, text):
        as_stored = field(history, key).as_stored
        history.play(Edit(unit=unit_id, field=key, text=as_stored(text) if as_stored else text))

    @settings(max_examples=60)
    @given(edits=st.lists(st.tuples(st.integers(0, 10_000), JUNK), min_size=8, max_size=12), good=st.integers(1, 20))
    def edit_and_reopen(edits, good):
        history = example(game)
        for place, text in edits:
            before = history.battle
            pages = sheets_for(game).pages(before, [before.unit(unit_id)])
            keys = [box.field for page in pages for box in page if box.field and box.tab_stop]
            if unless_refused(type_in, history, keys[place % len(keys)], text) is REFUSED:
                assert history.battle == before
                outcomes["refused"] += 1
            elif history.battle != before:
                outcomes["changed"] += 1
        type_in(history, figure, str(good))
        write_battle(tmp_path / "edited.battle", history)
        reopened = read_battle(tmp_path / "edited.battle")
        assert plain(reopened.battle) == plain(history.battle)
        assert field(reopened, figure).text == str(good)
        assert files_for(game).design_of([history.battle.unit(unit_id)]).name

    edit_and_reopen()
    assert outcomes["changed"] >= 50 and outcomes["refused"] >= 50, outcomes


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
