"""A scenario as it is typed, and as it is saved in mid-game."""

import pytest
from scenarios import GAMES, scenario_file

from recordsheet.engine.actions.objectives import Arrive, Score
from recordsheet.files.library.library import BUILT_IN
from recordsheet.files.scripts.opening import identify
from recordsheet.files.scripts.playback import Playback
from recordsheet.play.preparing.scenario_draft import GAME, REFEREE, RESERVES, Fault, Page, ScenarioDraft
from recordsheet.play.preparing.set_up import as_set_up
from recordsheet.play.session.live import LiveBattle

NORTH = Page("North", "North")


@pytest.fixture(params=GAMES)
def live(request, tmp_path):
    live = LiveBattle.of(identify(str(scenario_file(tmp_path, request.param)), BUILT_IN))
    yield live
    live.close()


def test_an_untouched_draft_changes_nothing_and_keeps_each_secret_on_its_own_page(live):
    draft = ScenarioDraft(live)
    assert draft.action() is None
    ids = [[objective.id for objective in draft.objectives_on(page)] for page in draft.pages()]
    assert ids == [[1], [], [], [2], [3], [4]]


def test_only_changed_arrivals_are_set_and_one_undo_takes_it_all_back(live):
    live.play(Arrive(units=(3,)))
    before, draft = live.battle, ScenarioDraft(live)
    draft.turns, draft.arrivals[2] = "5", " 4 "
    assert draft.action().arrivals == {2: 4}
    draft.apply()
    assert [unit.reserve for unit in live.battle.units.values()] == [False, True, False]
    assert as_set_up(live.history).scenario.turns == 5
    live.undo()
    assert live.battle == before


def test_an_objective_keeps_its_id_and_its_score_and_no_id_is_used_again(live):
    live.play(Score(objective=1, side="North"))
    for expected in (5, 6):
        draft = ScenarioDraft(live)
        draft.objectives[0].name = "Keep the ford"
        draft.add_objective(GAME).name = "Late"
        draft.apply()
        assert live.battle.scenario.objectives[-1].id == expected
        draft = ScenarioDraft(live)
        draft.objectives.pop()
        draft.apply()
    assert [scored.objective for scored in live.battle.scored] == [1]


@pytest.mark.parametrize(
    ("spoil", "page", "message"),
    [
        (lambda draft: setattr(draft, "turns", "six"), GAME, 'limit: "six" is not a number'),
        (lambda draft: draft.arrivals.update({3: "-1"}), RESERVES, "Relief: .* too low"),
        (lambda draft: draft.add_objective(NORTH), NORTH, "Objective 2: name: this cannot be blank"),
        (lambda draft: setattr(draft.objectives[3], "points", ""), REFEREE, "points: a blank is not a number"),
        (lambda draft: setattr(draft.sides["North"], "briefing", "x" * 20_001), NORTH, "Briefing: .* too long"),
        (lambda draft: setattr(draft.objectives[1], "name", "hold the FORD"), NORTH, "another objective has this"),
    ],
)
def test_a_fault_names_its_page_and_its_cause(live, spoil, page, message):
    draft = ScenarioDraft(live)
    spoil(draft)
    with pytest.raises(Fault, match=message) as caught:
        draft.apply()
    assert (caught.value.page, len(live.history), draft.has_changes()) == (page, 0, True)


@pytest.mark.parametrize("example", ["example-combat", "pisky"])
def test_a_battle_that_has_been_fought_is_saved_as_it_began(example):
    playback = Playback(identify(example, BUILT_IN))
    playback.play_all()
    history = playback.history
    assert any(unit.strength < 1 for unit in history.battle.units.values())
    assert [unit.strength for unit in as_set_up(history).units.values()] == [1] * len(history.battle.units)
