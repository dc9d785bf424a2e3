"""No side waits in vain, and no one tap spoils a game."""

from random import Random

import pytest
from desks import give
from phone_client import Seated
from reading import worded
from seating import at_the_missile, headings, seated

from recordsheet.files.library.library import BUILT_IN
from recordsheet.games.shellshock.rules.turn import EndTurn
from recordsheet.play.desks.roles import REFEREE, SPECTATOR, Role
from recordsheet.play.session.live import LiveBattle
from recordsheet.web.table.table import Table

pytestmark = pytest.mark.usefixtures("qapp")


def who_is_ready(phone):
    return [(line["text"], line["button"] and line["button"]["label"]) for line in phone.view["ready"]]


def take_back(phone, do="undo"):
    return phone.send(do=do, revision=phone.view["overview"][do]["revision"])


def miss(phone):
    phone.aim("Bison", "Wallace", "17.5")
    assert not any([phone.go(), phone.answer(1, 1)])


def test_a_phase_ends_when_every_side_is_ready_and_a_side_can_take_its_word_back():
    laptop, rebels, un, spectator = seated("example-combat", "Rebels", "UN", SPECTATOR)
    rebels.table.set_here({Role("side", "Rebels"): 1, Role("side", "UN"): 1})
    assert not rebels.get_ready()
    line = "Next phase: Rebels ready, waiting for UN."
    assert [who_is_ready(each) for each in (rebels, un, spectator)] == [
        [(line, "Not ready")],
        [(line, "Next phase")],
        [(line, None)],
    ]
    assert laptop.view().besides == line
    assert not any([rebels.get_ready(), un.view["ready"], un.get_ready(), laptop.live.history])
    assert not rebels.get_ready()
    assert laptop.live.battle.phase == "movement" and not un.view["ready"]
    assert rebels.view["overview"]["undo"]["asks"] and un.view["overview"]["undo"]["asks"]


def test_a_side_is_told_what_to_do_when_the_other_has_no_phone_and_the_laptop_goes_on_for_all():
    laptop, rebels = seated("example-combat", "Rebels")
    assert not rebels.get_ready()
    assert "No phone is in touch for UN, so use Next phase on the laptop." in who_is_ready(rebels)[0][0]
    laptop.play(laptop.live.readiness.actions()[0])
    assert laptop.live.battle.phase == "movement"
    laptop.undo()
    assert not rebels.view["ready"]


def test_the_referee_goes_on_for_all():
    laptop, rebels, referee = seated("example-combat", "Rebels", REFEREE)
    assert not rebels.get_ready()
    assert who_is_ready(referee)[0][1] == "Go on for all"
    assert not referee.get_ready() and laptop.live.battle.phase == "movement"


def test_being_ready_outlasts_the_other_sides_play_and_a_restart_but_not_ones_own_play():
    laptop, rebels, un = seated("example-combat", "Rebels", "UN", steps=9)
    assert not any([rebels.show("Aftermath"), rebels.go()])
    miss(un)
    laptop.live.close()
    rebels.table = un.table = Table(LiveBattle.open(laptop.live.keeper.path), BUILT_IN)
    assert who_is_ready(un) == [("End turn: Rebels ready, waiting for UN.", "End turn")]
    rebels.aim("Wallace", "Bison", "1")
    assert not any([rebels.go(), un.view["ready"]])
    assert "still has this under way" in rebels.get_ready()


def test_a_side_that_waits_can_get_ready():
    _, rebels, un = seated("example-combat", "Rebels", "UN", steps=1)
    (waiting,) = [phone for phone in (rebels, un) if not phone.view["form"]]
    assert not waiting.get_ready() and waiting.view["ready"]


def test_a_shot_that_was_only_chosen_never_lands_in_the_next_turn():
    laptop, un = seated("example-combat", "UN", steps=9)
    un.aim("Bison", "Wallace")
    shown = un.view["form"]["go"]["name"]
    laptop.play(EndTurn())
    assert "Play has moved on" in un.send(do="press", button=shown)
    assert "Play has moved on" in un.send(do="fill", form="fire", control="range", text="9", turn=1)
    assert un.view["form"]["title"] == "Initiative"
    assert un.view["note"] == "Play has moved on, so what you had chosen in Fire was cleared."
    assert not un.show("Fire") and not un.view["form"]["touched"] and not un.view["note"]


def test_undo_puts_the_shot_back_in_its_form_tells_the_other_side_and_has_a_redo():
    laptop, rebels, un = seated("example-combat", "Rebels", "UN")
    un.aim("Bison", "Wallace", "17.5")
    rows = un.view["form"]["rows"]
    miss(un)
    un.aim("Prescott B", "Mason #1")
    assert "Bison" in un.view["overview"]["undo"]["text"] and not take_back(un)
    assert un.view["form"]["rows"] == rows
    assert rebels.view["overview"]["besides"].startswith("Undone by UN (phone): Bison")
    assert "cannot be redone" in rebels.send(do="redo", revision=un.view["overview"]["redo"]["revision"])
    assert not take_back(un, "redo")
    assert len(laptop.live.history) == 1 and not un.view["form"]["touched"]
    assert not any([take_back(un), un.go(), un.view["overview"]["redo"]])


def test_a_side_cannot_redo_what_the_laptop_undid():
    laptop, un = seated("example-combat", "UN")
    miss(un)
    laptop.undo()
    assert not un.view["overview"]["redo"] and un.control("Range")["text"] == "17.5"


def test_a_defender_takes_back_his_die_until_the_attacker_has_thrown_again():
    _, rebels, un = at_the_missile()
    assert not rebels.answer(2, 7)
    back = rebels.view["under_way"][0]["back"]
    assert not rebels.send(do="back", question=back)
    assert headings(rebels) == ["Roll 2d10 for the PAM pod"]
    assert "no longer asked" in rebels.send(do="back", question=back)
    assert not any([rebels.answer(2, 6), un.answer(3, 5, 4)])
    assert "back" not in rebels.view["under_way"][0]


def test_a_defender_takes_back_the_die_that_finished_a_shot_and_the_attackers_dice_stay():
    laptop, rebels, un = seated("example-combat", "Rebels", "UN")
    un.aim("Prescott B", "Mason #2")
    assert not any([un.go(), un.answer(5, 3), un.answer(4, 6, 5), un.answer(23), un.answer(7), rebels.answer(10)])
    assert not un.view["back"]
    assert not rebels.send(do="back", question=rebels.view["back"])
    assert not laptop.live.history and not un.questions
    assert not rebels.answer(5)
    (entry,) = laptop.live.history
    assert worded(entry).result.headline == "Mason #2 loses its Sabot bin and more"
    assert (entry.by, entry.helpers) == ("UN (phone)", ("Rebels (phone)",))


def test_a_chit_has_a_back_while_the_other_side_draws():
    _, rebels, un = seated("example-combat", "Rebels", "UN")
    assert not any([rebels.show("Initiative"), rebels.go(), rebels.answer(3)])
    placing = headings(rebels)
    assert not rebels.answer(0) and un.questions
    assert not rebels.send(do="back", question=rebels.view["under_way"][0]["back"])
    assert (headings(rebels), headings(un)) == (placing, [])


def test_a_defenders_roll_for_me_rolls_only_the_roll_that_was_asked_for():
    laptop, rebels, un = seated("example-combat", "Rebels", "UN")
    laptop.live.rng = Random(12)
    un.aim("Prescott B", "Mason #2")
    assert not un.go(app_rolls=True)
    first = rebels.questions[0]["name"]
    assert not rebels.send(do="roll", question=first)
    assert rebels.questions[0]["name"] != first


def test_a_second_tab_reopens_the_shot_and_cannot_apply_it_twice():
    laptop, old, other = seated("example-combat", "UN", "UN")
    for tab in (old, other):
        tab.aim("Bison", "Wallace")
    shown = other.view["form"]["go"]["name"]
    assert not any([old.go(), other.send(do="press", button=shown)])
    new = Seated(old.table, "UN")
    assert [each.get("opens") for each in new.view["under_way"]] == [True]
    assert not new.answer(1, 1)
    assert "Play has moved on" in other.send(do="press", button=shown)
    assert len(laptop.live.history) == 1 and not old.view["under_way"]


def test_a_form_that_another_tab_has_played_is_cleared():
    _, old, new = seated("example-combat", "UN", "UN")
    old.aim("Bison", "Wallace", "17.5")
    miss(new)
    assert not old.view["form"]["touched"] and "was cleared" in old.view["note"]


def test_a_changed_pick_counts_at_once_and_is_refused_aloud_when_it_is_too_late():
    _, us, russia = seated("pisky", "US", "Russia", steps=2)
    assert not any([russia.choose("Russia picks", "LGT · veteran"), russia.go()])
    picks = russia.control("Russia picks")
    assert next(each["label"] for each in picks["options"] if each["value"] == picks["value"]) == "LGT · veteran"
    late = russia.view["form"]["go"]["name"]
    other = next(label for label in russia.labels("Russia picks") if "veteran" in label and "LGT" not in label)
    assert not any([russia.choose("Russia picks", other), us.go()])
    assert russia.view["under_way"][0]["summary"] == f"Your pick is {other.partition(' · ')[0]}"
    assert "too late" in russia.send(do="press", button=late)


def test_the_large_button_is_the_legal_next_step_through_a_whole_phase_of_ultracombat():
    laptop, *phones = seated("pisky", "US", "Russia", steps=2)
    live = laptop.live
    live.rng = Random(1)
    while live.battle.to_activate() or live.battle.mid_activation:
        for phone in phones:
            view = phone.view
            if phone.questions:
                question = phone.questions[0]
                assert not (phone.send(do="roll", question=question["name"]) if "dice" in question else phone.answer(0))
            elif view["next"] and view["next"]["label"] == "End activation" and not view["under_way"]:
                assert not phone.get_ready()
            elif view["form"] and view["form"]["title"] == "Pick" and view["form"]["go"] and live.battle.to_activate():
                assert not any([view["form"]["warnings"], phone.go()])
    for phone in phones:
        assert phone.view["form"]["go"]["label"] == "End phase"
        assert not phone.go()
    assert phones[0].questions[0]["heading"].startswith("Who scores")


def test_the_referee_can_bring_a_reserve_on():
    laptop, referee = seated("cold-ford", REFEREE)
    laptop.play(EndTurn())
    while laptop.live.battle.turn == 1:
        give(laptop, "")
    assert not referee.show("Move")
    assert not referee.send(do="press", button=referee.view["reserves"][0]["name"])
    assert worded(laptop.live.history[-1]).text == "Reinforcements arrive: Wallace."


def test_a_spectator_is_given_no_instructions():
    _, spectator = seated("pisky", SPECTATOR, steps=3)
    view = spectator.view
    assert (view["waiting"], view["overview"]["prompt"], view["next"]) == ("US to play", "", None)
