"""Between two phones and the laptop, nobody ends the game, takes back or drops what is another's without a trace."""

import json
from random import Random

import pytest
from desks import desk_at, give
from phone_client import Seated
from reading import worded
from searching import as_text, everything_at
from secret_games import BRIEFINGS, script_for

from recordsheet.engine.actions.edits import Edit
from recordsheet.engine.actions.objectives import CallTime, Score
from recordsheet.engine.actions.procedure import app_dice, attempt
from recordsheet.engine.dice.requests import Answers
from recordsheet.engine.log.entries import REFEREE
from recordsheet.engine.log.worded import LogReader
from recordsheet.engine.state.score import ending_in_words
from recordsheet.engine.state.viewer import PUBLIC, SHARED
from recordsheet.files.library.library import BUILT_IN
from recordsheet.games.ultracombat.rules.activation import Done, EndPhase, MoraleTest, Pick
from recordsheet.games.ultracombat.rules.aim import Attack
from recordsheet.games.ultracombat.rules.orders import Order
from recordsheet.games.ultracombat.rules.sides import Concede, UseCard
from recordsheet.play.session.live import LiveBattle
from recordsheet.play.session.owners import may_play
from recordsheet.text.errors import Refusal
from recordsheet.web.table.table import Table

pytestmark = pytest.mark.usefixtures("qapp")

ALPHA, ABLE, BRAVO, BAKER = 1, 2, 3, 4


@pytest.fixture
def laptop(tmp_path):
    desk = desk_at(script_for(tmp_path, "ultracombat"))
    desk.viewer = SHARED
    return desk


@pytest.fixture
def table(laptop):
    return Table(laptop.live, BUILT_IN)


@pytest.fixture
def north(table):
    return Seated(table, "North")


@pytest.fixture
def south(table):
    return Seated(table, "South")


def log_on(phone):
    return [worded(entry).text for entry in phone.table.log(phone.seat[0], 0).entries]


def everything_on(phone):
    return json.dumps(phone.view) + as_text(phone.table.log(phone.seat[0], 0))


def say(phone, label):
    assert not phone.answer(phone.questions[0]["options"].index(label))


def undo(phone):
    return phone.send(do="undo", revision=phone.view["overview"]["undo"]["revision"])


def pick(phone, side, name):
    label = f"{name} · {'veteran' if name == 'Able' else 'average'}"
    assert not any([phone.show("Pick"), phone.choose(f"{side} picks", label), phone.go()])


def aim(phone):
    assert not any([phone.show("Fire"), phone.choose("Firer", "Able"), phone.choose("Target", "Bravo")])


def give_up(phone):
    (button,) = phone.view["give_up"]
    assert not phone.send(do="press", button=button["name"])


def call_time(phone):
    assert not any([phone.show("Score"), phone.send(do="press", button=phone.control("Call time")["id"])])


def test_giving_up_opens_no_secret_until_the_other_side_agrees(laptop, north, south):
    give_up(north)
    say(north, "yes")
    assert BRIEFINGS["South"] not in everything_on(north) and not laptop.live.battle.is_over
    assert south.view["under_way"][0]["opens"] and south.questions[0]["heading"] == "Is the game over?"
    say(south, "yes")
    assert BRIEFINGS["South"] in everything_on(north) and "victory to South" in ending_in_words(laptop.live.battle)


def test_time_is_called_once_both_sides_have_said_so_and_neither_is_asked_twice(laptop, north, south):
    call_time(north)
    assert "419" not in everything_on(north) and not north.questions and not laptop.live.history
    assert not south.get_ready("Call time")
    asked = []
    while phone := next((each for each in (north, south) if each.questions), None):
        asked.append(phone.questions[0]["heading"])
        say(phone, "Nobody")
    assert laptop.live.battle.is_over and asked and "Is the game over?" not in asked


def test_a_side_that_called_time_is_not_asked_again_when_the_laptop_goes_on_for_all(laptop, north):
    call_time(north)
    laptop.play(CallTime())
    give(laptop, "", "")
    assert laptop.view().panel.prompt.heading == "South: Is the game over?"


def test_a_call_for_time_lapses_with_the_next_entry(laptop, north, south):
    call_time(north)
    laptop.play(UseCard(side="South", name="Ruse"))
    assert not south.view["ready"]


def test_a_side_can_refuse_to_have_time_called_by_the_referee(laptop, north, south):
    before = laptop.live.battle
    laptop.live.pending.declare(CallTime(), "the referee's phone")
    say(north, "Nobody")
    say(south, "South")
    say(north, "yes")
    assert "419" not in everything_on(north) and not north.questions
    say(south, "no")
    assert laptop.live.battle == before
    assert log_on(north) == ["South does not agree that the game is over, so nothing changes."]


def test_the_laptop_asks_before_a_surrender_opens_the_secrets(laptop):
    laptop.play(Concede(side="North"))
    assert laptop.view().panel.prompt.heading == "North: Is the game over?"
    assert BRIEFINGS["South"] not in as_text(laptop.view())
    give(laptop, "yes", "yes")
    assert laptop.live.battle.is_over and laptop.view().form != "Question"
    laptop.undo()
    assert laptop.overview().log_line(0).text.startswith("Undone by the laptop: The fight is given up by North.")


def test_a_game_with_no_secrets_ends_unasked():
    desk = desk_at("example-combat")
    desk.play(CallTime())
    assert desk.live.battle.is_over


def test_undoing_the_picks_needs_the_other_side_and_stays_in_the_log(laptop, north, south):
    pick(north, "North", "Able")
    pick(south, "South", "Bravo")
    assert north.view["overview"]["undo"]["asks"] and not undo(north)
    assert len(laptop.live.history) == 1 and not north.questions
    say(south, "no")
    assert len(laptop.live.history) == 1 and log_on(north)[0].startswith("South does not let North undo")
    assert laptop.overview().log_line(1).when == north.table.log(north.seat[0], 0).entries[0].when == "Undo refused"
    assert not undo(north)
    say(south, "yes")
    line = "Undone by North (phone): Able activates, ahead of the average pick of South."
    assert not laptop.live.history and line in log_on(north) and north.view["overview"]["besides"] == line
    pick(north, "North", "Able")
    pick(south, "South", "Baker")
    assert line in log_on(north) and "Bravo" not in " ".join(log_on(north))
    laptop.live.close()
    reopened = LiveBattle.open(laptop.live.keeper.path)
    assert line in [
        LogReader(reopened.battle, PUBLIC).words(each.text) for each in reopened.history.taken_back_before(0)
    ]
    reopened.close()


def test_redo_takes_the_line_out_of_the_log(laptop):
    laptop.play(Pick(units=(ABLE, BRAVO)))
    laptop.undo()
    assert laptop.overview().log_length == 1 and "Undone by the laptop" in laptop.overview().log_line(0).text
    assert laptop.overview().log_line(0).when == "Taken back"
    laptop.live.redo()
    assert "Undone" not in everything_at(laptop)


def test_a_request_to_undo_lapses_when_play_moves_on(laptop, north, south):
    pick(north, "North", "Able")
    pick(south, "South", "Bravo")
    undo(north)
    laptop.play(Order(unit=ABLE, order="move"))
    assert not south.questions and len(laptop.live.history) == 2


def test_one_side_cannot_undo_the_other_s_morale_dice_alone(laptop, north, south):
    laptop.play(Edit(unit=BRAVO, field="suppression", text="1"))
    laptop.play(Pick(units=(ABLE, BRAVO)))
    assert not north.send(do="press", button=north.view["next"]["name"])
    assert not south.answer(1)
    assert "passes" in log_on(north)[0] and north.view["overview"]["undo"]["asks"]


def test_back_takes_back_only_one_s_own_answer(laptop, north, south):
    laptop.live.pending.declare(EndPhase(), "North (phone)")
    say(north, "North")
    assert not south.questions[0].get("can_go_back")
    assert "not one of the answers" in south.send(do="back", question=south.questions[0]["name"])


def test_undo_on_the_laptop_leaves_a_phone_s_half_entered_shot(laptop, north):
    laptop.play(UseCard(side="South", name="Ruse"))
    aim(north)
    assert not any([north.go(), north.answer(*[2] * len(north.questions[0]["dice"]))])
    (shot,) = laptop.live.history.bookmark.pending
    laptop.undo()
    assert not laptop.live.history and laptop.live.history.bookmark.pending[0].answers == shot.answers
    assert not laptop.live.history.can_undo


def test_dice_that_are_cancelled_stay_in_the_log(laptop, north, south):
    aim(north)
    assert not any([north.go(), north.answer(*[2] * len(north.questions[0]["dice"]))])
    laptop.take_up(north.view["under_way"][0]["id"])
    laptop.cancel()
    assert log_on(south)[0].startswith("Dropped by the laptop: Fire, begun by North (phone), after the di")


def test_an_activation_does_not_end_while_its_own_shot_waits(laptop, north):
    laptop.play(Pick(units=(ABLE, BRAVO)))
    aim(north)
    button = north.view["next"]["name"]
    assert not north.go()
    assert "still under way in Fire" in north.send(do="press", button=button)
    with pytest.raises(Refusal, match="still under way in Fire, begun by North"):
        laptop.play(Done())
    assert laptop.live.battle.active == (ABLE,) and laptop.view().form == "fire"


@pytest.mark.parametrize("then", [Done(), EndPhase(), Order(unit=ALPHA, order="move"), "a shot"])
def test_a_failed_morale_test_counts_though_its_last_question_is_passed_by(laptop, then):
    laptop.play(Edit(unit=ABLE, field="suppression", text="1"))
    laptop.play(Pick(units=(ABLE,)))
    give(laptop, "20")
    assert "within 4 inches" in laptop.view().panel.prompt.heading
    if then == "a shot":
        form = laptop.begin("fire", actor="Bravo", target="Alpha")
        assert len(laptop.view().under_way) == 1
        while len(laptop.live.history) < 3:
            form.enter()
    else:
        laptop.play(then)
    test = worded(laptop.live.history[1])
    assert "fails its morale test and is pinned" in test.text and "so it is taken as no" in test.warnings[-1]
    assert laptop.live.battle.unit(ABLE).condition.status == "pinned"


def fail_able_s_test(laptop, north, action):
    laptop.play(Edit(unit=ABLE, field="suppression", text="1"))
    laptop.live.pending.declare(action, "North (phone)")
    assert not north.answer(20)
    assert "within 4 inches" in north.questions[0]["heading"]


@pytest.mark.parametrize("first", [Pick(units=(ABLE, BRAVO)), MoraleTest(unit=ABLE)])
@pytest.mark.parametrize("by", ["South (phone)", REFEREE])
def test_the_other_side_waits_for_the_last_question_of_a_morale_test(laptop, north, first, by):
    live, move = laptop.live, Order(unit=BRAVO, order="move")
    fail_able_s_test(laptop, north, first)
    with pytest.raises(Refusal, match="North must first answer"):
        live.pending.declare(move, by)
    say(north, "no")
    live.pending.declare(move, by)
    assert "fails its morale test" in worded(live.history[1]).text and len(live.history) == 3
    assert live.battle.active == (BRAVO,) and not live.battle.unit(BRAVO).activity.interrupted


def test_a_phone_is_told_who_must_roll_for_the_first_pick(laptop, north, south):
    laptop.play(Edit(unit=ABLE, field="suppression", text="1"))
    pick(north, "North", "Able")
    pick(south, "South", "Bravo")
    assert not any([south.show("Fire"), south.choose("Firer", "Bravo"), south.choose("Target", "Able")])
    assert "North must first answer" in json.dumps(south.view["form"]) and not south.view["form"]["go"]
    assert not north.answer(1)
    assert "passes" in log_on(south)[0] and south.view["form"]["go"]


def test_the_sheets_can_be_edited_while_a_pick_waits(laptop, north):
    fail_able_s_test(laptop, north, Pick(units=(ABLE, BRAVO)))
    laptop.live.play(Edit(unit=BRAVO, field="name", text="Brava"), "South (phone)")
    assert laptop.live.battle.unit(BRAVO).name == "Brava" and north.questions


def test_whoever_drops_his_own_dice_is_named_once(laptop, north):
    fail_able_s_test(laptop, north, Pick(units=(ABLE, BRAVO)))
    laptop.live.undo("North (phone)")
    assert log_on(north)[0] == "Dropped by North (phone): Pick, after the die 20."


def test_a_side_cannot_score_its_opponent_s_secret_objective(laptop, north):
    north.show("Score")
    assert north.labels("Objective") == ["Hold the ford", "Silence the courier"]
    live = laptop.live
    assert not may_play(live.game_play, live.battle, Score(objective=3, side="North"), "North")
    assert may_play(live.game_play, live.battle, Score(objective=3, side="South"), "South")


def test_no_side_is_asked_who_scores_the_referee_s_secret_objective(tmp_path):
    path = script_for(tmp_path, "ultracombat")
    path.write_text(path.read_text().replace('side = "South", points = 419', "points = 419"))
    desk = desk_at(path)
    north = Seated(Table(desk.live, BUILT_IN), "North")
    desk.live.pending.declare(EndPhase(), "North (phone)")
    say(north, "Nobody")
    assert not north.questions and "secret objective" in desk.view().under_way[0].asking


@pytest.mark.parametrize("second", ["Bravo", "Baker"])
def test_the_second_picker_at_the_laptop_learns_nothing_of_the_first_pick(laptop, second):
    def shown_after(first):
        laptop.show_form("pick").ready()
        laptop.begin("pick", North_picks=first, South_picks=second)
        panel = laptop.view().panel
        return (
            panel.prompt,
            panel.go_on,
            panel.warnings,
            panel.trail,
            laptop.reading("17 2"),
            laptop.form.odds_question(),
        )

    assert shown_after("Able") == shown_after("Alpha")
    assert "Covered · " not in as_text(laptop.view())


def test_trying_a_card_s_name_at_the_laptop_does_not_tell_whether_it_is_held(laptop):
    laptop.play(UseCard(side="South", name="Ruse"))
    form = laptop.begin("cards", side="South", card="Smoke", it_is="Played")
    assert not laptop.view().panel.warnings
    form.go_on()
    assert worded(laptop.live.history[-1]).warnings == ("South does not hold Smoke.",)


def test_an_element_that_is_pinned_in_its_own_activation_has_no_ap_left(laptop):
    laptop.play(Pick(units=(BRAVO,)))
    history = laptop.live.history
    shot = Attack(unit=ABLE, target=BRAVO, weapons=(history.battle.unit(ABLE).barrels()[0].key,))
    start = history.battle.but(active=(BRAVO, ABLE))
    drafts = (attempt(history.game, start, shot, Answers(), app_dice(Random(seed))) for seed in range(500))
    targets = (draft.battle.unit(BRAVO) for draft in drafts)
    assert next(target for target in targets if target.condition.status == "pinned").ap_left == 0
