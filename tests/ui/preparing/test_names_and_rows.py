"""In the window: letters that two units answer to, a store of the player's own, and a removed seat."""

from reading import worded


def test_letters_that_two_units_answer_to_wait_for_a_choice(player):
    player.type("m1b\n")
    assert player.form.draft is None
    assert player.sees('"b" could be Bulldog or Bison')
    player.type("i14")
    assert player.form.view().summary == "Mason #1 fires at Bison's front"


def test_tab_takes_neither_of_them(player):
    player.type("m1b\t")
    assert player.form.draft is None


def test_an_own_missile_is_described_on_the_sheet(player):
    player.edit("stores.5.on.2", "")
    player.edit("stores.6.on.2", "Javelin")
    player.edit("stores.6.kind", "mis")
    player.edit("stores.6.class", "energy")
    player.edit("stores.6.intercept", "7")
    store = player.battle.unit(1).stores[-1]
    assert (store.name, store.kind, store.fires_as, store.intercept) == ("Javelin", "missile", ("energy",), 7)


def test_a_removed_seat_leaves_the_others_their_boxes(player):
    player.edit("design.crew.1", "")
    player.edit("crew.3.gunnery", "9")
    assert worded(player.history[0]).text == "Mason #1: the pilot's seat is removed."
    assert [crewman.gunnery for crewman in player.battle.unit(1).crew] == [4, 9]
