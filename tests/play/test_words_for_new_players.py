"""The score in a line, and words that say what is done on the table."""

from desks import desk_at
from table import Skirmish, Table

from recordsheet.engine.state.score import score_in_a_line
from recordsheet.games.shellshock.rules.movement import speed_range
from recordsheet.games.shellshock.rules.results import of_aftermath
from recordsheet.games.shellshock.rules.turn import pending_losses
from recordsheet.play.desks.desk import Desk
from recordsheet.play.session.live import LiveBattle

MASONS = [{"name": "A", "side": "North", "design": "Mason"}, {"name": "B", "side": "South", "design": "Mason"}]


def test_the_score_line_names_the_leader_and_leaves_out_secret_points():
    goals = [{"name": "Hill", "points": 2}, {"name": "Mill", "points": 5, "side": "North", "secret": True}]
    table = Table("shellshock", MASONS, objectives=goals)
    table.step("score", side="North", objective="Mill")
    assert score_in_a_line(table.battle) == "No side leads: 0\N{EN DASH}0 on points"
    table.step("score", side="South", objective="Hill")
    assert score_in_a_line(table.battle) == "South ahead: 2\N{EN DASH}0 on points"


def test_a_lost_drive_is_left_to_the_players():
    table = Table("shellshock", MASONS)
    whole = table["A"]
    (drive,) = (item for item in whole.design.equipment if item.name == "Drive")
    hit = whole.with_hits(drive, drive.hits)
    assert [*map(str, pending_losses(hit))] == ["A has lost its drive, whose effect is the players' to rule."]
    after = hit.with_losses_in_effect()
    card = of_aftermath(table.battle, table.battle.but(units={**table.battle.units, after.id: after}), None)
    assert [*map(str, card.on_the_table)] == ["Rule on what A's lost drive will mean"]
    assert speed_range(after) == speed_range(whole)


def test_a_roll_that_both_sides_throw_puts_neither_first():
    desk = desk_at("example-combat", played=True)
    entry = next(each for each in desk.live.history if any(key.startswith("explosions") for key in each.answers.values))
    desk = desk_at("example-combat")
    thrown = [key for key in entry.answers.values if key.startswith("explosions")]
    prompt = desk.show_action(desk.live.game.action(entry.action), entry.answers.without(thrown)).view().prompt
    assert prompt.heading.startswith("Rebels and UN: ") and "and for Prescott B" in prompt.text


def test_a_card_is_said_to_come_from_the_real_deck():
    desk = Desk(LiveBattle.new(Skirmish().history, "Test"))
    assert "from the real deck" in desk.forms["cards"].view().prompt.text


def test_turrets_are_said_to_turn_on_the_table():
    table = Table("shellshock", MASONS)
    desk = Desk(LiveBattle.new(table.history, "Test"))
    assert "turrets on the table" in desk.live.game_play.stage(table.battle.but(phase="reaction")).prompt


def test_the_score_line_tells_losses_where_they_decide():
    battle = Table("shellshock", [*MASONS, MASONS[1] | {"name": "C"}]).battle
    battle = battle.with_units([battle.unit(3).with_damage(destroyed=True)])
    assert score_in_a_line(battle) == "North ahead: 0% to 50% lost"
