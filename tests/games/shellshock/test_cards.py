import pytest
from reading import worded
from table import Duel, Table, played

from recordsheet.engine.log.corrections import Correction
from recordsheet.games.shellshock.play.status import unit_summary
from recordsheet.games.shellshock.rules.turn import what_next

GRAZE = (0, 0, 35)
"""Five points get inside: 5%, which is six cells and one hit on each item."""


def cards(history):
    return [worded(history[place]).result for place in range(len(history)) if worded(history[place]).result]


def masons(*sides, **house_rules):
    units = [{"name": f"M{place}", "side": side, "design": "Mason"} for place, side in enumerate(sides, 1)]
    return Table("shellshock", units, house_rules=house_rules)


def test_the_example_is_told_card_by_card():
    told = [(card.headline, card.weight) for card in cards(played("example-combat").history)]
    assert [headline for headline, weight in told if weight == "kill"] == [
        f"{name} is DESTROYED" for name in ("Prescott B", "Prescott A", "Bulldog", "Bison")
    ]
    assert {
        ("Prescott A misses Mason #2", "plain"),
        ("Bulldog holds its line", "plain"),
        ("Prescott A slips", "harm"),
        ("Mason #2 loses 90 front armor", "harm"),
        ("Mason #2 loses its turret", "harm"),
        ("Bulldog is hit, but unharmed", "plain"),
        ("Surrender offered by UN", "plain"),
        ("Surrender of UN refused", "plain"),
    } <= set(told)
    assert told[-1][0] == "Game over: victory to Rebels"


def test_the_example_says_what_to_do_to_the_models():
    jobs = {card.headline: card.on_the_table for card in cards(played("example-combat").history)}
    assert jobs["Prescott A slips"] == ("Slide Prescott A: the players place it",)
    assert jobs["Mason #2 loses its turret"] == ("Lock Mason #2's turret forward at Aftermath",)
    assert jobs["Prescott B is DESTROYED"] == ("Leave Prescott B until Aftermath: it may still fire",)
    assert jobs["Bulldog is DESTROYED"] == ("Remove Bulldog at Aftermath",)
    assert jobs["Turn 1 ends: 1 wreck leaves play"] == (
        "Remove Prescott B",
        "Remove chit 6",
        "Rule on what Mason #2's lost sealing and satellite uplink will mean",
    )
    assert jobs["Turn 2 ends: 2 wrecks leave play"] == (
        "Remove Prescott A and Bulldog",
        "Remove chits 4 and 5",
        "Lock Mason #2's turret forward",
    )
    assert jobs["Game over: victory to Rebels"] == ("Remove Bison",)


def test_the_card_and_the_log_tell_of_a_hit_on_an_item_that_survives():
    entry = Duel(GRAZE).hit({"location": 30})
    assert (worded(entry).result.headline, worded(entry).result.weight) == ("Blue takes one hit on the turret", "harm")
    assert worded(entry).text.endswith("Blue takes one hit on the turret.")
    assert [(len(roll.faces), roll.outcome) for roll in worded(entry).result.dice] == [
        (2, "18: Gun hits"),
        (3, "0 armor, 5 internal"),
        (1, "5%: cells 30–35"),
    ]


def test_what_the_headline_has_no_room_for_is_in_the_detail():
    card = Duel(GRAZE).hit({"location": 26, "explosions": [[9, 1]]}).result
    assert card.headline == "Blue loses its Sabot bin"
    assert card.detail.endswith("It takes one hit on the turret")


def test_immobility_is_marked_as_our_assumption():
    card = Duel(GRAZE).hit({"location": 77, "explosions": [[9, 1]]}).result
    assert (card.headline, card.on_the_table) == (
        "Blue is immobilized",
        ("Mark Blue as immobile at Aftermath (assumed)",),
    )


def test_under_phased_combat_the_wreck_goes_at_once():
    assert Duel((0, 0, 99), phased_combat=True).hit().result.on_the_table == ("Remove Blue",)


def test_a_surrender_among_three_sides_removes_units_and_chits():
    game = masons("A", "B", "B", "C")
    game.step("surrender", side="B")
    card = game.step("surrender", side="B", answer="accepted").result
    assert card.headline == "Surrender of B accepted"
    assert card.on_the_table == ("Remove M2 and M3", "Remove chits 2 and 3")


def test_ending_a_turn_says_who_has_not_fired():
    duel = Duel()
    duel.hit()
    entry = duel.step("end turn")
    assert worded(entry).text == "Turn 1 ends. Blue has not fired. Red has 1 attack unused."
    assert worded(entry).result.detail == "Blue has not fired. Red has 1 attack unused"


def test_the_prompt_counts_each_side_s_attacks():
    duel = Duel()
    duel.hit()
    assert what_next(duel.battle) == "Attacks left: 1 for North and 2 for South."
    duel.hit(crew="gunner", weapons=["Grenade launcher"])
    assert what_next(duel.battle) == "Attacks left: 2 for South and none for North."


def test_the_prompt_of_a_large_battle_names_the_sides_that_can_fire():
    game = masons("A", *"B" * 40)
    game.step("phase", phase="combat")
    assert what_next(game.battle) == "Still to fire: A and B."
    done = game.battle.with_unit(game["M1"].with_activity(acted=(1, 2, 3)))
    assert what_next(done) == "Still to fire: B."


@pytest.mark.parametrize(
    ("lost", "attacks", "words"), [("", 2, "2 to fire"), ("C", 1, "1 to fire"), ("XYZ", 1, "1 to fire")]
)
def test_each_attack_needs_a_weapon_that_can_fire(lost, attacks, words):
    game = masons("A", "B")
    for letter in lost:
        game.edit("M1", f"hits.{item_id(game['M1'], letter)}", "1")
    game.step("phase", phase="combat")
    assert game.battle.attacks_left(game["M1"]) == attacks
    assert words in repr(unit_summary(game.battle, game["M1"]))


def item_id(unit, letter):
    return next(item.id for item in unit.design.equipment if item.letter == letter)


def test_a_tank_with_only_an_empty_gun_cannot_fire():
    cannon = {"name": "140mm cannon", "class": "ballistic", "ammo": {"Ball": [1, 1, 1]}}
    duel = Duel(target={"weapons": [cannon]})
    duel.hit()
    assert [unit.name for unit in duel.battle.to_fire()] == ["Red"]
    assert "Cannot fire" in repr(unit_summary(duel.battle, duel["Blue"]))


def test_a_correction_s_preview_is_in_words():
    duel = Duel(GRAZE)
    entry = duel.hit({"location": 1})
    answers = entry.answers.given({"location": 30})
    correction = Correction.replacing(duel.history, 0, duel.history.game.action(entry.action), answers)
    assert correction.work_out() is None
    assert correction.changes() == {
        "Blue": ["no cell is crossed off", "no hits on the sensors", "one hit on the turret"]
    }
