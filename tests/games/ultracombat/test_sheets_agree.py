"""A figure is the same in the window, on the board, in a phone's list and on the printed card."""

from random import Random

import pytest
from random_play import example, play_one

from recordsheet.engine.state.fields import shown
from recordsheet.games.ultracombat.rules.battle import Battle
from recordsheet.games.ultracombat.rules.element import SKILLS, Condition, Element, Figure, Vehicle
from recordsheet.games.ultracombat.rules.game import ULTRACOMBAT
from recordsheet.games.ultracombat.sheets import SHEETS
from recordsheet.games.ultracombat.sheets.card import cards_of
from recordsheet.sheets.screen import Room
from recordsheet.web.table.sheets import figures_on, laid_out

pytestmark = pytest.mark.usefixtures("qapp")
ROOM = Room(900, 700)


def texts(boxes):
    return [box.text for box in boxes if box.text]


def sheets(battle, element):
    """Give the boxes of the squad's page, the window's card, the phone's card and the printed cards."""
    page = [box for page in SHEETS.pages(battle, [element]) for box in page]
    paper = [box for card in cards_of(battle, element, "ink") for box in card.boxes]
    return page, SHEETS.in_play(battle, element, ROOM).boxes, laid_out(ULTRACOMBAT, battle, element, 360).boxes, paper


def as_typed(key, text):
    """A sheet writes with capitals and signs, and calls an undamaged vehicle's damage None."""
    if key.endswith("status_bonus"):
        return str(int(text.replace("−", "-") or 0))
    return "ready" if (key, text) == ("damage", "None") else text.lower()


@pytest.mark.parametrize("seed", range(3))
def test_every_figure_is_the_one_in_a_phones_list(seed):
    history, rng = example("ultracombat"), Random(seed)
    for _ in range(60):
        play_one(history, rng)
    battle = history.battle
    for element in battle.units.values():
        *screens, paper = sheets(battle, element)
        phone = figures_on(ULTRACOMBAT, battle, element, laid_out(ULTRACOMBAT, battle, element, 360), is_ours=True)
        listed = {figure.key: as_typed(figure.key, figure.text) for figure in phone}
        for boxes in screens:
            drawn = {box.field: as_typed(box.field, box.text) for box in boxes if box.field in listed}
            assert {*SKILLS, "ap", "quality"} <= drawn.keys() and drawn.items() <= listed.items()
            for box in (box for box in boxes if box.toggle and box.toggle[1] in {"yes", "no"}):
                assert shown(box.mark != "box") == listed[box.toggle[0]]
        words = texts(paper)
        assert words[words.index("Spot") :].count(f"{listed['ap']} AP") == 1
        assert [box.text for box in paper if box.size == 10 and box.align == "centre"][:4] == [
            listed[s] for s in SKILLS
        ]
        for figure in element.figures:
            weapons = element.loadout(figure)
            assert weapons.lower() == listed[f"figures.{figure.id}.weapons"] and weapons in " ".join(words)


def test_a_morale_test_that_only_a_1_passes_says_so_everywhere():
    team = Element(id=1, name="Team", side="Red", figures=(Figure(id=1),), condition=Condition(suppression=3))
    for boxes in sheets(Battle(units={1: team}), team):
        assert "12 − 18 = −6, so 1" in texts(boxes)
    assert "Tests at 1" in texts(SHEETS.board(Battle(units={1: team}), ROOM).boxes)


def test_the_board_shows_the_morale_that_the_die_must_meet():
    team = Element(id=1, name="Team", side="Red", morale=22, figures=(Figure(id=1),))
    assert "22, so 19" in texts(SHEETS.in_play(Battle(units={1: team}), team, ROOM).boxes)
    assert "Morale 19" in texts(SHEETS.board(Battle(units={1: team}), ROOM).boxes)


def test_no_sheet_of_a_vehicle_names_a_hidden_reserve_as_its_passenger():
    truck = Element(id=1, name="Truck", side="Red", vehicle=Vehicle(armor=1))
    rider = Element(id=2, name="Rider", side="Red", aboard=1)
    hidden = Element(id=3, name="Ambush", side="Red", aboard=1, reserve=True, hidden=True)
    for boxes in sheets(Battle(units={1: truck, 2: rider, 3: hidden}), truck):
        assert "Rider" in texts(boxes) and "Ambush" not in " ".join(texts(boxes))


@pytest.mark.parametrize(("spotted", "words"), [((2,), "Sees Team 2"), ((2, 3), "Sees 2 enemies")])
def test_the_board_names_one_spotted_enemy_and_counts_several(spotted, words):
    units = {key: Element(id=key, name=f"Team {key}", side="Blue", figures=(Figure(id=1),)) for key in (1, 2, 3)}
    units[1] = units[1].but(side="Red", spotted=spotted)
    assert words in texts(SHEETS.board(Battle(units=units), ROOM).boxes)
