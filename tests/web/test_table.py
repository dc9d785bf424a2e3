"""Plays from phones at a table, with no server between."""

import json

import msgspec
import pytest
from desks import desk_at, give
from reading import worded
from seating import at_the_missile, headings, seated
from secret_games import BRIEFINGS, OBJECTIVES, script_for

from recordsheet.engine.actions.edits import Edit, RemoveUnit
from recordsheet.engine.state.score import ending_in_words
from recordsheet.files.library.library import BUILT_IN
from recordsheet.games.shellshock.rules.turn import EndTurn
from recordsheet.play.desks.open_form import OVERTAKEN, OpenForm
from recordsheet.play.desks.roles import REFEREE, SPECTATOR
from recordsheet.play.session.live import LiveBattle
from recordsheet.web.table.table import Table

pytestmark = pytest.mark.usefixtures("qapp")


def offer(phone, key):
    return phone.send(do="press", button=phone.control(key)["id"])


def test_a_side_is_offered_only_its_own_units_and_a_referee_all():
    _, rebels, referee, spectator = seated("example-combat", "Rebels", REFEREE, SPECTATOR)
    assert rebels.labels("Firer") == ["Mason #1", "Mason #2", "Wallace"]
    assert len(referee.labels("Firer")) == 7
    assert spectator.view["form"] is None
    assert spectator.show("Fire") == "A spectator only watches."
    enemy = referee.control("Firer")["options"][-1]["value"]
    assert "no longer one of the choices" in rebels.send(do="choose", form="fire", control="firer", option=enemy)
    referee.aim("Bison", "Wallace")
    assert "has done nothing" in rebels.send(do="press", button=referee.view["form"]["go"]["name"])


def test_each_side_throws_its_own_explosion_die_in_either_order():
    laptop, rebels, un, spectator = seated("example-combat", "Rebels", "UN", SPECTATOR)
    un.aim("Prescott B", "Mason #2")
    assert not un.go()
    assert (rebels.questions, spectator.questions) == ([], [])
    assert "no longer asked" in rebels.send(do="answer", question=un.questions[0]["name"], values=[1, 1])
    assert not any([un.answer(5, 3), un.answer(4, 6, 5), un.answer(23)])
    assert [[die["label"] for die in phone.questions[0]["dice"]] for phone in (rebels, un)] == [
        ["defender"],
        ["attacker"],
    ]
    attackers = un.questions[0]["name"]
    assert not rebels.answer(5)
    assert not un.send(do="answer", question=attackers, values=[7])
    assert worded(laptop.live.history[-1]).result.headline == "Mason #2 loses its Sabot bin and more"
    assert laptop.overview().log_line(0).by == "UN (phone)"


def test_the_defender_chooses_how_many_pam_shots_to_fire():
    _, rebels, un = at_the_missile()
    assert (headings(rebels), headings(un)) == (["Roll 2d10 for the PAM pod"], [])
    assert un.view["under_way"][0]["status"] == "Rebels: Roll 2d10 for the PAM pod"
    assert rebels.view["under_way"][0]["opens"]
    assert "not one of the answers" in rebels.send(do="count", question=rebels.questions[0]["name"], count=3)
    assert not rebels.send(do="count", question=rebels.questions[0]["name"], count=0)
    assert (headings(rebels), headings(un)) == ([], ["Roll for damage"])


def test_the_laptop_shows_a_phones_request_and_the_first_answer_counts():
    laptop, rebels, un = at_the_missile()
    (shot,) = laptop.view().under_way
    assert (shot.by, shot.asking) == ("UN (phone)", "Rebels: Roll 2d10 for the PAM pod")
    asked = rebels.questions[0]["name"]
    laptop.take_up(shot.id)
    give(laptop, "2 7")
    assert "answered already" in rebels.send(do="answer", question=asked, values=[1, 1])
    assert laptop.form.answers.values["pam:2"] == 7
    assert not un.answer(1, 1, 1)
    assert laptop.live.history[-1].by == "UN (phone)"
    assert not laptop.form.under_way


def test_a_shot_from_the_laptop_asks_the_defenders_phone_and_leaves_the_attackers_alone():
    laptop, rebels, un = seated("example-combat", "Rebels", "UN")
    laptop.begin("fire", firer="Prescott B", target="Mason #2", range=23)
    give(laptop, "5 3")
    assert "opens" not in un.view["under_way"][0]
    give(laptop, "4 6 5", "23")
    assert rebels.view["under_way"][0]["opens"]
    assert not rebels.answer(5)
    give(laptop, "7")
    assert (
        laptop.live.history[-1].answers.values == desk_at("example-combat", played=True).live.history[9].answers.values
    )


def test_three_shots_at_once_all_count_in_the_order_finished():
    laptop, rebels, un = seated("example-combat", "Rebels", "UN")
    rebels.aim("Mason #2", "Prescott B")
    un.aim("Prescott B", "Mason #2")
    laptop.begin("fire", firer="Bison", target="Mason #2", range=10)
    assert not any([rebels.go(), un.go(), un.answer(5, 3)])
    give(laptop, "4 4")
    assert not rebels.answer(1, 1)
    (own,) = [each for each in un.view["under_way"] if each["is_ours"]]
    assert OVERTAKEN in own["warnings"]
    assert OVERTAKEN in laptop.view().panel.warnings
    assert [thrown["outcome"] for thrown in own["thrown"]] == ["8: HVC hits"]
    give(laptop, "1 1 1")
    assert not un.answer(2, 1, 1)
    history = laptop.live.history
    assert [entry.by for entry in history] == ["Rebels (phone)", "referee", "UN (phone)"]
    assert (
        laptop.live.battle.unit(2).armor("front") == 150 - history[1].facts["armor"] - history[2].facts["armor"] < 150
    )


def test_a_shot_whose_target_has_gone_says_so_and_can_be_cancelled():
    laptop, rebels, un = seated("example-combat", "Rebels", "UN")
    un.aim("Prescott B", "Mason #2")
    assert not any([un.go(), un.answer(5, 3)])
    laptop.play(RemoveUnit(unit=2))
    (shot,) = un.view["under_way"]
    assert (shot["status"], shot["question"]) == ("That unit is not in the battle.", None)
    assert "Only whoever began" in rebels.send(do="cancel", pending=shot["id"])
    assert "still needs an answer" in un.send(do="apply", pending=shot["id"])
    assert not un.send(do="cancel", pending=shot["id"])
    assert not laptop.live.history.bookmark.pending


def test_a_cancelled_shot_goes_back_to_its_form_unless_the_defender_has_thrown_in_it():
    _, rebels, un = at_the_missile()
    assert not un.send(do="cancel", pending=un.view["under_way"][0]["id"])
    assert un.control("Range")["text"] == "8"
    assert not any([un.go(), un.answer(9, 9), rebels.answer(10, 10)])
    assert "only the laptop can cancel" in un.send(do="cancel", pending=un.view["under_way"][0]["id"])


def test_a_reserve_that_is_due_is_still_offered_after_the_other_side_has_moved_on():
    laptop, rebels, un = seated("cold-ford", "Rebels", "UN")
    assert rebels.view["reserves"] == []
    laptop.play(EndTurn())
    while laptop.live.battle.turn == 1:
        give(laptop, "")
    assert not any([un.show("Move"), un.go(), rebels.show("Move")])
    (button,) = rebels.view["reserves"]
    assert (button["label"], un.view["reserves"]) == ("Bring on Wallace", [])
    assert not rebels.send(do="press", button=button["name"])
    assert worded(laptop.live.history[-1]).text == "Reinforcements arrive: Wallace."


def test_roll_for_me_rolls_only_that_sides_dice_and_goes_on_after_the_defenders():
    laptop, rebels, un = seated("example-combat", "Rebels", "UN")
    faces = iter([5, 3, 4, 6, 5, 23, 7])
    laptop.live.rng.choice = lambda _: next(faces)
    un.aim("Prescott B", "Mason #2")
    assert not un.go(app_rolls=True)
    assert (headings(un), len(rebels.questions[0]["dice"])) == ([], 1)
    assert not rebels.answer(10)
    answers = laptop.live.history[-1].answers
    assert {key.rpartition(":")[2] for key in answers.values.keys() - set(answers.rolled)} == {"defender"}


def test_back_takes_back_only_ones_own_last_dice():
    laptop, rebels, un = at_the_missile()
    assert "can_go_back" not in rebels.questions[0]
    assert not any([rebels.answer(2, 7), un.answer(3, 5, 4)])
    assert not un.send(do="back", question=un.questions[0]["name"])
    assert headings(un) == ["Roll for damage"]
    assert "not one of the answers" in un.send(do="back", question=un.questions[0]["name"])
    assert laptop.live.history.bookmark.pending[0].answers.values["pam:1"] == 2


@pytest.mark.parametrize(
    ("values", "words"), [([5], "takes 2 dice, not 1"), ([5, 11], "d10 cannot show 11"), ([0, 1], "cannot show 0")]
)
def test_wrong_dice_are_refused_and_change_nothing(values, words):
    laptop, un = seated("example-combat", "UN")
    un.aim("Prescott B", "Mason #2")
    assert not un.go()
    before = msgspec.json.encode(laptop.live.history.bookmark)
    assert words in un.answer(*values)
    assert msgspec.json.encode(laptop.live.history.bookmark) == before


def test_a_stale_phone_cannot_write_over_anothers_mark():
    laptop, one, other, enemy = seated("example-combat", "Rebels", "Rebels", "UN")
    mark = {"do": "mark", "unit": one.unit("Mason #1")["id"], "field": "armor.front", "was": "150"}
    assert "not a figure which this phone may mark" in enemy.send(**mark, text="1")
    assert "not a figure which this phone may mark" in one.send(**mark | {"field": "design.front.armor"}, text="999")
    assert not one.send(**mark, text="120")
    assert other.send(**mark, text="140") == "Front armor has just changed to 120, and is left so."
    assert laptop.live.battle.unit(1).armor("front") == 120


def test_a_repeat_gets_the_first_reply_even_after_the_laptop_is_started_again():
    laptop, rebels = seated("example-combat", "Rebels")
    rebels.show("Move")
    press = {"do": "press", "button": rebels.view["form"]["go"]["name"]}
    assert [rebels.repeat(2, **press) for _ in range(2)] == ["", ""]
    refused = {"do": "undo", "revision": 7}
    assert rebels.repeat(3, **refused) == rebels.repeat(3, **refused) != ""
    laptop.live.close()
    again = LiveBattle.open(laptop.live.keeper.path)
    rebels.table = Table(again, BUILT_IN)
    assert rebels.repeat(2, **press) == ""
    assert "after a later command" in rebels.repeat(1, **press)
    assert len(again.history) == 1


def test_two_who_press_next_skip_no_phase():
    laptop, rebels, un = seated("example-combat", "Rebels", "UN")
    shown = [phone.view["next"]["name"] for phone in (rebels, un)]
    assert not any([rebels.send(do="press", button=shown[0]), un.send(do="press", button=shown[1])])
    assert "Play has moved on" in un.send(do="press", button=shown[1])
    assert laptop.live.battle.phase == "movement"


def test_two_who_end_a_turn_with_objectives_end_it_once(tmp_path):
    laptop, north, south = seated(script_for(tmp_path, "shellshock"), "North", "South")
    for phone in (north, south):
        assert not phone.show("Aftermath")
    shown = [phone.view["form"]["go"]["name"] for phone in (north, south)]
    assert not any([north.send(do="press", button=shown[0]), south.send(do="press", button=shown[1])])
    assert len(north.view["under_way"]) == 1
    laptop.play(EndTurn())
    while laptop.live.battle.turn == 1:
        give(laptop, "")
    assert (north.view["under_way"], laptop.live.battle.turn) == ([], 2)


def test_two_who_end_an_activation_end_only_one():
    laptop, one, other, russia = seated("pisky", "US", "US", "Russia", steps=3)
    assert (russia.view["waiting"], russia.view["next"]) == ("Waiting for US", None)
    shown = [phone.view["next"]["name"] for phone in (one, other)]
    assert not one.send(do="press", button=shown[0])
    assert "Play has moved on" in other.send(do="press", button=shown[1])
    assert laptop.live.battle.names(laptop.live.battle.active) == ["NCO"]


def test_a_button_and_a_half_filled_form_outlast_an_unrelated_change():
    laptop, rebels, un = seated("example-combat", "Rebels", "UN")
    un.aim("Bison", "Wallace", "17.5")
    shown = un.view["form"]["go"]["name"]
    rebels.aim("Wallace", "Bison", "1")
    assert not any([rebels.go(), rebels.answer(1, 1)])
    laptop.play(Edit(unit=7, field="armor.rear", text="1"))
    assert un.control("Range")["text"] == "17.5"
    assert not un.send(do="press", button=shown)
    assert headings(un) == ["Roll 2d10 to hit"]


def test_a_side_undoes_only_its_own_last_entry_and_leaves_the_others_dice():
    laptop, rebels, un = seated("example-combat", "Rebels", "UN")
    rebels.show("Move")
    assert not rebels.go()
    un.aim("Prescott B", "Mason #2")
    assert not any([un.go(), un.answer(5, 3)])
    undo = {"do": "undo", "revision": rebels.view["overview"]["undo"]["revision"]}
    assert "Only your own last entry" in un.send(**undo)
    assert not rebels.send(**undo)
    assert (len(laptop.live.history), headings(un)) == (0, ["Roll for damage"])
    rebels.show("Move")
    assert not rebels.go()
    undo = {"do": "undo", "revision": rebels.view["overview"]["undo"]["revision"]}
    assert not un.answer(1, 1, 1)
    assert "while nothing has followed it" in rebels.send(**undo)


def test_a_team_mates_shot_is_left_to_him():
    _, one, other = seated("example-combat", "UN", "UN")
    one.aim("Prescott B", "Mason #2")
    assert not any([other.view["under_way"], one.go()])
    assert [phone.view["under_way"][0].get("opens") for phone in (one, other)] == [True, None]


def test_half_finished_actions_cannot_pile_up():
    _, un, rebels = seated("example-combat", "UN", "Rebels")
    refusals = []
    for inches, phone in enumerate([un] * 13 + [rebels], 10):
        phone.fill("Range", str(inches))
        refusals.append(phone.go())
    assert refusals == [""] * 12 + ["UN has 12 actions under way. Finish one or cancel one first.", ""]


def test_a_surrender_is_answered_by_the_other_side():
    laptop, rebels, un = seated("example-combat", "Rebels", "UN")
    assert not any([un.show("Aftermath"), offer(un, "Offers to surrender"), un.show("Aftermath")])
    assert "Accept" not in json.dumps(un.view["form"]["rows"])
    assert not offer(rebels, "Accept")
    assert ending_in_words(laptop.live.battle) == "The game is over: victory to Rebels, since UN surrendered."
    assert rebels.view["waiting"] == ending_in_words(laptop.live.battle)


def everything_on(phone):
    table, (role, _) = phone.table, phone.seat
    was, shown = phone.view["form"], [phone.view, msgspec.to_builtins(table.log(role, 0))]
    for tab in phone.view["tabs"]:
        phone.show(tab["id"])
        shown.append(phone.view)
    for unit in (unit["id"] for side in phone.view["overview"]["sides"] for unit in side["units"]):
        shown += [
            msgspec.to_builtins(table.sheet(phone.seat, unit, 360)),
            table.sheet_picture(role, unit, 360, False).decode(),
        ]
    if was:
        phone.show(was["title"])
    return json.dumps(shown, ensure_ascii=False)


@pytest.mark.slow
@pytest.mark.parametrize("game", ["shellshock", "ultracombat"])
def test_briefings_and_secret_objectives_reach_only_their_side(tmp_path, game):
    _, north, south, referee, spectator = seated(script_for(tmp_path, game), "North", "South", REFEREE, SPECTATOR)
    assert not any([north.show("Score"), offer(north, "Call time"), south.get_ready()])
    seen = dict.fromkeys((north, south, referee, spectator), "")
    while asked := [phone for phone in (north, south) if phone.questions]:
        for phone in seen:
            seen[phone] += everything_on(phone)
        assert not asked[0].answer(0)
    for side, owner, other in (("North", north, south), ("South", south, north)):
        for secret in (BRIEFINGS[side], *OBJECTIVES[side]):
            assert [secret in seen[phone] for phone in (owner, referee, other, spectator)] == [True, True, False, False]


def test_a_held_card_reaches_only_its_side_until_it_is_played():
    _, us, russia, spectator = seated("pisky", "US", "Russia", SPECTATOR)
    assert us.view["form"]["title"] == "Cards"
    assert not any([us.fill("Card", "Smoke screen"), us.go()])
    assert us.view["form"]["title"] == "Pick"
    assert ["Smoke screen" in everything_on(phone) for phone in (us, russia, spectator)] == [True, False, False]
    assert not any([us.show("Cards"), offer(us, "Play Smoke screen")])
    assert "Smoke screen" in everything_on(russia)


def told_of(phone):
    """Give all that speaks of what is happening, which leaves out the lists that name every unit."""
    view = phone.view
    del view["overview"]["sides"]
    return json.dumps([view, msgspec.to_builtins(phone.table.log(phone.seat[0], 0))])


def test_each_side_picks_on_its_own_phone_and_learns_only_the_others_quality():
    laptop, us, russia, spectator = seated("pisky", "US", "Russia", SPECTATOR, steps=2)
    shown = us.view["form"]["go"]["name"]
    assert not any([russia.choose("Russia picks", "LGT · veteran"), russia.go()])
    told = [(phone.view["under_way"][0]["summary"], phone.view["under_way"][0]["status"]) for phone in (russia, us)]
    assert told == [("Your pick is LGT", "Waiting for US"), ("The picks", "Only yours is still to come.")]
    assert (us.view["form"]["title"], us.view["under_way"][0].get("opens")) == ("Pick", None)
    steps = [
        lambda: us.send(do="press", button=shown),
        lambda: russia.answer(2),
        lambda: us.answer(17),
        lambda: us.answer(us.questions[0]["options"].index("Sierra 2.1")),
    ]
    for step in steps:
        assert "LGT" not in told_of(us) + told_of(spectator) + repr(laptop.view().under_way)
        assert not step()
        if russia.view["under_way"]:
            assert "only the laptop can cancel" in russia.send(do="cancel", pending=russia.view["under_way"][0]["id"])
    assert "LGT" not in us.view["overview"]["prompt"] + json.dumps(msgspec.to_builtins(us.table.log(us.seat[0], 0)))
    assert "Then the veteran pick of Russia." in us.view["overview"]["prompt"]
    assert laptop.live.battle.names(laptop.live.battle.picked) == ["LGT"]


def test_the_laptop_can_pick_for_a_side_that_has_no_phone():
    laptop, russia = seated("pisky", "Russia", steps=2)
    assert not any([russia.choose("Russia picks", "LGT · veteran"), russia.go()])
    laptop.take_up(laptop.view().under_way[0].id)
    assert "Covered'" in repr(laptop.view().panel)
    with laptop.choosing() as form:
        form.type_in("US_picks", "Sierra 2.1")
    assert headings(russia) == ["Roll off"]


def test_morale_the_save_and_who_falls_go_to_the_owner():
    laptop, us, russia = seated("pisky", "US", "Russia", steps=22)
    assert not any([russia.show("Fire"), russia.choose("Target", "Sierra 2.2"), russia.go()])
    assert not russia.answer(2, *[19] * (len(russia.questions[0]["dice"]) - 1))
    assert not russia.answer(15)
    assert (headings(us), headings(russia)) == (["Roll a d20 to save"], [])
    assert not us.answer(19)
    assert (headings(us), headings(russia)) == (["Who falls?"], [])
    assert not us.answer(2)
    assert "M240" in worded(laptop.live.history[-1]).text
    for _ in range(2):
        laptop.play(laptop.live.game.action({"do": "end phase"}))
        while laptop.form.under_way or (laptop.form.touched and laptop.form.request):
            give(laptop, "")
    assert not any([us.show("Pick"), russia.show("Pick"), us.choose("US picks", us.labels("US picks")[0])])
    assert not any([us.go(), russia.go(), us.answer(20), russia.answer(1)])
    assert not us.answer(us.questions[0]["options"].index("Sierra 2.1"))
    assert headings(russia) == []
    assert "morale" in headings(us)[0]


def test_a_phones_entry_leaves_the_laptop_where_it_was():
    laptop, rebels = seated("example-combat", "Rebels", steps=3)
    laptop.panel.look_back(1)
    sheet = laptop.view().unit_id
    rebels.show("Move")
    assert not rebels.go()
    assert (laptop.view().position, laptop.view().unit_id) == (1, sheet)
    assert "Entered by the script." in laptop.view().panel.working


def test_a_sleeping_phone_works_nothing_out_until_it_is_asked(monkeypatch):
    laptop, rebels = seated("example-combat", "Rebels")
    rebels.aim("Mason #1", "Bison")
    worked_out, work_out = [], OpenForm.work_out
    monkeypatch.setattr(OpenForm, "work_out", lambda form: worked_out.append(form.advisor.acts_for) or work_out(form))
    laptop.play(Edit(unit=7, field="armor.rear", text="1"))
    assert "Rebels" not in worked_out
    assert rebels.control("Range")["text"] == "23" and "Rebels" in worked_out
