"""The score, the chits and the marks of a sheet, as phones at a table have them."""

import pytest
from desks import desk_at
from phone_client import Seated
from reading import worded

from recordsheet.engine.actions.objectives import Arrive
from recordsheet.engine.state.viewer import SHARED
from recordsheet.files.library.library import BUILT_IN
from recordsheet.games.shellshock.rules.unit import chit_name
from recordsheet.play.desks.roles import REFEREE, SPECTATOR
from recordsheet.web.table.table import Table

pytestmark = pytest.mark.usefixtures("qapp")

DESIGN = {"shellshock": 'design = "Wallace"', "ultracombat": 'figures = ["M4", "M4"]'}
SCRIPT = """
game = "{game}"
units = [
    {{ name = "Anvil", side = "North", {design} }},
    {{ name = "Adze", side = "North", {design} }},
    {{ name = "Bell", side = "South", {design} }},
    {{ name = "Book", side = "South", {design} }},
    {{ name = "Boot", side = "South", {design} }},
    {{ name = "Awl", side = "North", arrives = 1, {design} }},
]
objectives = [
    {{ name = "Hill", points = 1, each_turn = true }},
    {{ name = "Mill", points = 3, side = "North", secret = true }},
    {{ name = "Well", points = 5, side = "South", secret = true }},
    {{ name = "Gate", points = 2, secret = true }},
]
"""
each_game = pytest.mark.parametrize("game", list(DESIGN))


@pytest.fixture
def seat(tmp_path):
    def start(game):
        path = tmp_path / "battle.toml"
        path.write_text(SCRIPT.format(game=game, design=DESIGN[game]))
        laptop = desk_at(str(path), steps=0)
        laptop.viewer, table = SHARED, Table(laptop.live, BUILT_IN)
        return laptop, *(Seated(table, role) for role in ("North", "South", REFEREE, SPECTATOR))

    return start


def end_the_turn(laptop, referee, *scorers):
    """Give the questions that the referee was asked."""
    laptop.live.pending.declare(laptop.live.game_play.ends_turn[0](), REFEREE.by)
    asked = []
    for scorer in scorers:
        asked.append(referee.questions[0]["heading"])
        assert not referee.answer(referee.questions[0]["options"].index(scorer))
    return asked


@each_game
def test_the_referee_is_told_each_secret_objective_and_the_card_says_who_scored(seat, game):
    laptop, north, _, referee, _ = seat(game)
    assert end_the_turn(laptop, referee, "South", "North", "Nobody", "Nobody")[1:] == [
        'Who scores secret objective 1 of North, "Mill"?',
        'Who scores secret objective 1 of South, "Well"?',
        'Who scores secret objective 1, "Gate"?',
    ]
    card = north.view["overview"]["latest"]["result"]
    assert card["detail"].startswith('South scores "Hill", for 1 point. North scores a secret objective.')


def test_a_reserve_that_comes_on_in_mid_draw_gets_a_chit_and_leaves_the_others_theirs(seat):
    laptop, north, south, *_ = seat("shellshock")
    assert not any([north.show("Initiative"), north.go(), north.answer(3), north.answer(1)])
    assert [roll["outcome"] for roll in south.view["under_way"][0]["thrown"]] == ["Adze"]
    laptop.live.play(Arrive(units=(6,)), "North (phone)")
    while asked := next((phone for phone in (north, south) if phone.questions), None):
        dice = asked.questions[0].get("dice")
        assert not asked.answer(dice[0]["names"][0][0] if dice else 0)
    chits = {unit.name: chit_name(unit.activity.chit) for unit in laptop.live.battle.units.values()}
    assert (chits["Adze"], sorted(chits.values())) == ("3", [*"12345R"])


def test_a_reserve_that_comes_on_after_the_draw_takes_the_next_chit(seat):
    laptop, _, _, referee, _ = seat("shellshock")
    assert not any([referee.show("Initiative"), referee.go(app_rolls=True)])
    while referee.questions:
        assert not referee.answer(0)
    laptop.live.play(Arrive(units=(6,)), "North (phone)")
    assert worded(laptop.live.history[-1]).text == "Reinforcements arrive: Awl. Awl takes chit 5."
    assert [chit_name(unit.activity.chit) for unit in laptop.live.battle.to_move()] == [*"12345R"]


def test_a_phone_marks_ammunition_and_a_dv():
    laptop = desk_at("example-combat", steps=0)
    rebels = Seated(Table(laptop.live, BUILT_IN), "Rebels")
    mason = rebels.unit("Mason #1")["id"]
    figures = {figure.key: figure for figure in rebels.table.sheet(rebels.seat, mason, 360).figures}
    for key, text in {"bins.1.round": "empty", "dv.front.ballistic": "12"}.items():
        assert not rebels.send(do="mark", unit=mason, field=key, text=text, was=figures[key].text)
    unit = laptop.live.battle.unit(1)
    assert (unit.bins[0].round, unit.dv("front", "ballistic")) == ("", 12)


def test_a_shots_summary_names_its_weapons_on_both_sides_phones():
    table = Table(desk_at("example-combat", steps=0).live, BUILT_IN)
    rebels, un = Seated(table, "Rebels"), Seated(table, "UN")
    un.aim("Prescott B", "Mason #2")
    assert un.view["form"]["says"].endswith(
        "with 120mm cannon (Ball), HVC and Grenade launcher, needing 9+, 6+ and 11+"
    )
    assert not un.go()
    assert "front with 120mm cannon" in rebels.view["under_way"][0]["summary"]


def test_a_form_that_lacks_its_range_does_not_offer_the_last_firers_shot():
    table = Table(desk_at("example-combat", steps=0).live, BUILT_IN)
    rebels, un = Seated(table, "Rebels"), Seated(table, "UN")
    un.aim("Prescott B", "Mason #2")
    assert not un.choose("Firer", "Bulldog")
    assert un.view["form"]["go"] is None
    rebels.aim("Wallace", "Bison", "1")
    assert not rebels.go()
    assert (un.view["form"]["missing"], un.view["form"]["go"]) == ("range", None)


def scores(phone, part):
    return {side["name"]: side[part] for side in phone.view["overview"]["sides"] if side.get(part)}


@each_game
def test_every_phone_has_one_score_and_one_leader_with_its_own_secret_points_apart(seat, game):
    laptop, north, south, referee, spectator = seat(game)
    end_the_turn(laptop, referee, "North", "North", "South", "Nobody")
    for phone in (north, south, referee, spectator):
        assert scores(phone, "score") == {side.name: side.standing.in_words for side in laptop.view().sides}
        assert scores(phone, "lead") == {"North": "by 1 point to 0"}
    assert [scores(phone, "secret_points") for phone in (north, south, spectator)] == [
        {"North": "3 secret points"},
        {"South": "5 secret points"},
        {},
    ]


@each_game
def test_a_side_gives_up_for_itself_alone_and_every_phone_is_told_why_the_other_won(seat, game):
    _, north, south, _, spectator = seat(game)
    (button,) = south.view["give_up"]
    assert (button["label"], spectator.view["give_up"]) == ("Give up for South", [])
    assert not south.send(do="press", button=button["name"])
    if game == "shellshock":
        assert not north.send(do="press", button=north.control("Accept")["id"])
    for phone in (north, south):
        assert not phone.answer(phone.questions[0]["options"].index("yes"))
    for phone in (north, south, spectator):
        closing = phone.view["overview"]["closing"]
        assert (closing["headline"], closing["why"]) == ("Victory to North", "Since South surrendered.")
        assert closing["sides"][1]["secrets"] == ['Secret objective "Well": not scored.']
        assert phone.view["give_up"] == []
