"""No id is used twice, so a correction never moves a shot or an edit onto something else."""

from table import Duel, Skirmish

from recordsheet.engine.actions.edits import Edit, Edits
from recordsheet.engine.log.corrections import Correction
from recordsheet.engine.reports.posting import story_as_text
from recordsheet.engine.reports.story import story_of


def joins(name):
    return {"name": name, "side": "South", "design": "Badger"}


def test_a_removed_units_id_is_not_given_out_again():
    duel = Duel(gun=(20, 0, 0))
    duel.step("remove", unit="Blue")
    duel.step("add", units=[joins("New")])
    duel.hit(target="New")
    duel.step("strike", step=1)
    assert (duel["Blue"].armor("front"), duel["New"].armor("front")) == (120, 100)


def test_the_id_of_a_unit_whose_arrival_is_struck_out_waits_for_it():
    duel = Duel(gun=(20, 0, 0))
    duel.step("add", units=[joins("First")])
    duel.hit(target="First")
    duel.step("strike", step=1)
    duel.step("add", units=[joins("Second")])
    duel.step("strike", step=1)
    assert (duel["First"].armor("front"), duel["Second"].armor("front")) == (100, 120)


def test_a_corrected_arrival_leaves_each_unit_its_id():
    duel = Duel(gun=(20, 0, 0))
    arrival = {"do": "add", "units": [joins("First"), joins("Second")]}
    duel.step(**arrival)
    duel.playback._tables[0] = arrival
    duel.hit(target="Second")
    duel.step("add", units=[joins("Later")])
    duel.step("correct", step=1, **{"with": {"units": [joins("Second"), joins("First"), joins("Third")]}})
    armor = {name: duel[name].armor("front") for name in ("First", "Second", "Third", "Later")}
    assert armor == {"First": 120, "Second": 100, "Third": 120, "Later": 120}


def test_a_removed_items_id_is_not_given_out_again():
    duel = Duel()
    last = duel["Blue"].design.equipment[-1]
    duel.edit("Blue", f"design.equipment.{last.id}.letter", "")
    duel.edit("Blue", "design.chart.100", "ZZ" if last.letter == "Z" else "Z")
    duel.edit("Blue", "hits.Z", 1)
    duel.step("strike", step=1)
    blue = duel["Blue"]
    assert (blue.hits_on(last), blue.hits_on(blue.design.lettered("Z"))) == (0, 1)


def test_a_weapon_that_is_handed_in_does_not_lend_its_id_to_the_next():
    table = Skirmish()
    old = table["NCO"].weapons[0].id
    table.edit("NCO", "figures.1.weapons", "unarmed")
    table.edit("NCO", "figures.1.weapons", "Pistol")
    assert next(weapon.id for weapon in table["NCO"].weapons if weapon.name == "Pistol") > old


def test_a_figure_from_the_start_replaces_one_typed_in_a_row_with_others():
    duel = Duel()
    row = [
        Edit(unit=2, field=f"design.front.{name}", text=text) for name, text in [("ballistic", "11"), ("energy", "12")]
    ]
    duel.history.play(Edits(edits=tuple(row)))
    duel.hit()
    duel.history.play(row[0].but(text="19"))
    Correction.from_the_start(duel.history, 2).commit()
    assert (duel["Blue"].design.front.ballistic, duel["Blue"].design.front.energy) == (19, 12)


def test_one_seats_gunnery_from_the_start_outlasts_an_edit_to_every_seat():
    duel = Duel()
    duel.edit("Blue", "gunnery", 3)
    duel.step("edit", unit="Blue", field="crew.1.gunnery", value=5, from_start=True)
    assert [crewman.gunnery for crewman in duel["Blue"].crew][:2] == [5, 3]


def test_an_attack_that_no_longer_applies_is_left_out_of_the_story():
    duel = Duel()
    duel.step("add", units=[joins("Ghost")])
    duel.hit(target="Ghost")
    duel.step("strike", step=1)
    assert "Red" not in story_as_text(duel.history, "Log", markdown=False)
    assert story_of(duel.history) == []
