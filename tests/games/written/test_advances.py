"""A game file's advances, and what its units cost between battles."""

import barges
import pytest
from table import played
from veterans import BATTLES, veteran

from recordsheet.engine.state.service import WHOLE_UNIT
from recordsheet.files.scripts.forces import write_force
from recordsheet.games.written.rules.language.mistakes import Mistakes
from recordsheet.games.written.rules.language.reader import read_game


def offers(folder, advances=""):
    script = played(barges.script(folder, game=barges.GAME + advances)).script
    terms = script.files.game.between_battles
    return terms.advances(script.start.unit(1), WHOLE_UNIT, terms.rates)


def test_a_game_with_no_advances_lengthens_the_track_that_puts_a_unit_out(tmp_path):
    (offer,) = offers(tmp_path)
    assert (offer.name, str(offer.effect), offer.after.tracks()["hull"].size) == ("Tougher", "Hull 6 to 7", 7)


def test_an_advance_changes_every_row_and_none_passes_a_limit(tmp_path):
    (offer,) = offers(
        tmp_path,
        '[[advances]]\nname = "Drill"\nFigure = " Guns.Shots"\n[[advances]]\nname = "Dry"\nfigure = "leaks"\nby = -1',
    )
    assert str(offer.effect) == "Fore shots 2 to 3 and Aft shots 1 to 2"
    assert offer.after.worth == 6 + 3 + 2


@pytest.mark.parametrize(
    ("keys", "advice"),
    [
        ('figure = "hul"', 'no "hul" to advance'),
        ('figure = "pace"', "is neither"),
        ('figure = "nerve"', "secret"),
        ('figure = "hull"\nby = 0', "changes nothing"),
        ('figure = "hull"\nby = 0.5', "whole number of boxes"),
        ('figure = "hull"\nmost = 11', "limit of 10"),
        ("by = 1", "needs a name and a figure"),
        ('figure = "hull"\n[[advances]]\nname = "drill"\nfigure = "hull"', "advances"),
    ],
)
def test_a_mistake_in_an_advance_is_explained(keys, advice):
    game = barges.GAME.replace("[sheet]", "[sheet]\nnerve = { number = 1, secret = true }")
    with pytest.raises(Mistakes, match=advice):
        read_game(f'{game}[[advances]]\nname = "Drill"\n{keys}')


def test_wounds_and_repairs_count_rows_and_leave_out_secret_tracks(tmp_path):
    game = barges.GAME.replace("plates = { track = 2 }", "plates = { track = 2, secret = true }")
    script = played(barges.script(tmp_path, game=game)).script
    terms, before = script.files.game.between_battles, script.start.unit(1)
    after = before.sheet.with_marked("plates", 2).sheet.with_marked("hull", 3).sheet.row(1).with_marked("powder", 1)
    assert terms.homecoming(before, after, BATTLES[0], {}, terms.rates).unit.service.battles[0].wounds == (
        "Hull −3, Powder −1"
    )
    assert [str(job.working) for job in terms.jobs(after)] == ["boxes (4 of 12 × 50% of 9) 2"]


def test_a_history_is_saved_even_if_the_sheet_has_a_figure_called_service(tmp_path):
    script = played(
        barges.script(tmp_path, game=barges.GAME.replace("[sheet]", "[sheet]\nservice = { number = 3 }"))
    ).script
    unit = veteran(script.files.game, script.start.unit(1))
    write_force(tmp_path / "force.toml", script.files, "Old hands", [unit])
    assert played(tmp_path / "force.toml").script.start.unit(1) == unit
