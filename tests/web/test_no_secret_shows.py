"""Plays the same random game in two battles that differ in one of South's secrets. Nobody else can tell them apart."""

from contextlib import suppress
from random import Random

import pytest
from desks import desk_at
from phone_client import Seated
from random_play import ACTIONS
from searching import as_text, everything_at
from secret_games import UMPIRES_SECRETS, hiding_script_for, script_for

from recordsheet.engine.actions.blips import Conceal, Reveal
from recordsheet.engine.actions.edits import Edit
from recordsheet.engine.actions.objectives import CallTime
from recordsheet.engine.actions.procedure import app_dice
from recordsheet.engine.actions.rulings import Ruling
from recordsheet.engine.basic.turns import EndTurn
from recordsheet.engine.reports.report import report_on
from recordsheet.engine.state.hidden import as_known_to_all
from recordsheet.engine.state.viewer import PUBLIC, SHARED
from recordsheet.files.disk import resource
from recordsheet.files.library.library import BUILT_IN
from recordsheet.games.shellshock.rules.attack import HoldFire
from recordsheet.games.shellshock.rules.movement import Move
from recordsheet.games.ultracombat.rules.activation import Pick
from recordsheet.games.ultracombat.rules.aim import Attack
from recordsheet.games.ultracombat.rules.orders import Order
from recordsheet.games.ultracombat.rules.sides import UseCard
from recordsheet.games.ultracombat.rules.spotting import Spot
from recordsheet.games.written.rules.battle import ActionAt, OwnAction
from recordsheet.play.desks.desk import Desk
from recordsheet.play.desks.roles import REFEREE, SPECTATOR
from recordsheet.play.session.disclosed import lifted_so_far
from recordsheet.play.session.live import LiveBattle
from recordsheet.play.session.owners import may_play
from recordsheet.text.errors import Refusal
from recordsheet.web.table.table import Table

pytestmark = pytest.mark.usefixtures("qapp")

STEPS = 40
REWRITTEN = {
    "briefing": [("Fog comes at dusk.", "The bridge will fall at noon.")],
    "objective": [("Burn the orchard", "Poison the well"), ("points = 419", "points = 3")],
    "events": [("turns = 9", f"turns = 9\n{UMPIRES_SECRETS}")],
    "ruling": [],
    "reserve": [("Bushwhacker", "Latecomer"), ('"Prescott-9t"', '"Bison-GP"'), ('["L85A2", "L85A2"]', '["AK12"]')],
}
CASES = [(game, secret) for game in ACTIONS for secret in REWRITTEN] + [
    ("ultracombat", "card"),
    ("ultracombat", "pick"),
]


def with_a_gap(text, game, has_reserve):
    """Put a hidden reserve of South's in the middle of the units, and its objective in the middle of the objectives."""
    text = text.replace("turns = 2", "turns = 9")
    if not has_reserve:
        return text
    kit = 'design = "Prescott-9t"' if game == "shellshock" else 'figures = ["L85A2"]'
    reserve = f'name = "Bushwhacker"\nside = "South"\n{kit}\narrives = 9\nhidden = true\n[[units]]\n'
    hunt = '{ name = "Hunt Bushwhacker", points = 5, destroy = "Bushwhacker" },\n'
    bravo, courier = 'name = "Bravo"', '{ name = "Silence'
    return text.replace(bravo, reserve + bravo).replace(courier, hunt + courier)


def with_a_blip(text, game, is_other):
    """Give South an unseen unit, and an objective that names it. The two differ in all but who picks first."""
    name = "Zealot" if is_other else "Ambler"
    kit = {
        "shellshock": ['design = "Prescott-9t"\nspeed = 3', 'design = "Bison-GP"\ngunnery = 2'],
        "ultracombat": [
            'figures = ["L85A2", "L85A2"]\nrank = "nco"\nsquad = "Rovers"',
            'vehicle = { armor = 3 }\nweapons = ["AK12"]\nap = 5',
        ],
    }[game][is_other]
    hunt = f'{{ name = "Hunt {name}", points = {5 + is_other}, destroy = "{name}" }},\n'
    text = text.replace("turns = 2", "turns = 9").replace('{ name = "Silence', hunt + '{ name = "Silence')
    return text + f'[[units]]\nname = "{name}"\nside = "South"\nunseen = true\n{kit}\n'


class World:
    def __init__(self, folder, game, secret, is_other, seed):
        folder.mkdir()
        path = hiding_script_for(folder, game, sides=["South"])
        text = path.read_text().replace("turns = 2", "turns = 9")
        for old, new in REWRITTEN.get(secret, ()) if is_other else ():
            text = text.replace(old, new)
        if secret == "gap":
            text = with_a_gap(script_for(folder, game).read_text(), game, has_reserve=not is_other)
        if secret == "blip":
            text = with_a_blip(script_for(folder, game).read_text(), game, is_other)
        path.write_text(text)
        live = self.sit_at(path, seed)
        if secret == "ruling":
            ruling = Ruling(text="A trap", secret=True) if is_other else Ruling(text="Tracks", side="South", roll="2d6")
            live.history.play(ruling, supply=app_dice(Random(seed)))
        if secret == "card":
            live.play(UseCard(side="South", name="Smoke" if is_other else "Barrage"))
        if secret == "pick":
            ids = {unit.name: unit.id for unit in live.battle.units.values()}
            self.secret_pick = ids["Baker" if is_other else "Bravo"]
            live.play(Pick(units=(ids["Able"], self.secret_pick)))

    def sit_at(self, path, seed):
        self.live = live = desk_at(path).live
        live.rng, self.rng = Random(seed), Random(seed)
        self.table = Table(live, BUILT_IN)
        self.north, self.south, self.spectator, self.referee = (
            Seated(self.table, role) for role in ("North", "South", SPECTATOR, REFEREE)
        )
        self.secret_pick = 0
        return live

    def any_action(self):
        return ACTIONS[self.live.game.key](as_known_to_all(self.live.battle), self.rng)

    @property
    def is_disclosed(self):
        """A pick is meant to show once the activation before it ends."""
        live = self.live
        drafts = []
        for pending in live.history.bookmark.pending:
            with suppress(Refusal):
                drafts.append(live.under_way.draft(pending))
        since = [*live.history.all_entries[1:], *drafts] if self.secret_pick else []
        return bool(live.battle.is_over) or any(each.discloses for each in since)

    def step(self):
        """Do one random thing, as any role, and give what North was told of it."""
        rng, live = self.rng, self.live
        chance = rng.random()
        asked = [phone for phone in (self.north, self.south, self.referee) if phone.questions]
        if asked and chance < 0.8:
            return self._answer(asked[0])
        if chance < 0.25:
            return self._tap()
        if chance < 0.4:
            phone = rng.choice([self.north, self.south, self.referee])
            undo = phone.view["overview"]["undo"]
            return phone.send(do="undo", revision=undo["revision"]) if undo else rng.choice([live.undo, live.redo])()
        action = CallTime() if chance > 0.97 else self.any_action()
        side = rng.choice(["North", "South"])
        with suppress(Refusal):
            if may_play(live.game_play, live.battle, action, side):
                live.pending.declare(action, f"{side} (phone)")
            else:
                live.pending.commit(
                    live.pending.begin(action, live.history.attempt(action, supply=app_dice(rng)).answers)
                )
        return None

    def _answer(self, phone):
        question = phone.questions[0]
        if question.get("dice"):
            return phone.send(do="roll", question=question["name"])
        return phone.answer(self.rng.randrange(len(question.get("options", "123"))))

    def _tap(self):
        """North presses any button of any form, or changes any choice."""
        north, rng = self.north, self.rng
        north.show(rng.choice(north.view["tabs"])["id"])
        form = north.view["form"]
        controls = [control for row in form["rows"] for control in row["controls"]]
        buttons = (
            [each["id"] for each in controls if each["kind"] == "Offer"] + [form["go"]["name"]] * 2
            if form["go"]
            else []
        )
        choices = [(each["id"], option["value"]) for each in controls for option in each.get("options", ())]
        taps = [{"do": "press", "button": name} for name in buttons]
        taps += [{"do": "choose", "form": form["id"], "control": key, "option": value} for key, value in choices[:4]]
        return north.send(**rng.choice(taps)) if taps else None

    def shown(self):
        seen = {}
        for phone in (self.north, self.spectator):
            role = phone.seat[0]
            seen[role.name] = phone.view, as_text(self.table.log(role, 0))
        browser = Seated(self.table, "North")
        for tab in browser.view["tabs"]:
            browser.show(tab["id"])
            seen[tab["id"]] = browser.view, self._odds(browser)
        self.table.forget(browser.seat)
        for unit in (unit["id"] for side in self.north.view["overview"]["sides"] for unit in side["units"]):
            seen[unit] = as_text(self.table.sheet(self.north.seat, unit, 360))
        return seen

    def _odds(self, phone):
        question = self.table.odds_question(phone.seat)
        with suppress(Refusal):
            return question and as_text(self.live.game.forecaster().odds(*question))

    def on_the_laptop(self):
        desk = Desk(self.live, viewer=SHARED)
        shown = everything_at(desk)
        desk.leave()
        return shown.split("},{")


class BlipWorld(World):
    """South also plays its blip, differently in each battle, and North looks for it and fires at it."""

    def __init__(self, folder, game, is_other, seed):
        super().__init__(folder, game, "blip", is_other, seed)
        self.is_other, self.blip = is_other, max(self.live.battle.units)

    @property
    def is_disclosed(self):
        battle = self.live.battle
        return bool(battle.is_over or lifted_so_far(self.live)) or not battle.unit(self.blip).unseen

    def step(self):
        rng, live = self.rng, self.live
        if rng.random() < 0.7 or live.history.bookmark.pending:
            return super().step()
        action = rng.choice(self.blips_actions())
        with suppress(Refusal):
            answers = live.history.attempt(action, supply=app_dice(Random(5))).answers
            live.pending.commit(live.pending.begin(action, answers))
        return None

    def blips_actions(self):
        live, blip = self.live, self.blip
        alpha, more = live.battle.unit(1), self.is_other
        if live.game.key == "shellshock":
            actions = [Move(unit=blip, speed=2 + 40 * more), HoldFire(unit=blip)]
            actions += [Edit(unit=blip, field="piloting", text=str(3 + more))]
        else:
            actions = [Order(unit=blip, order="move", ap=1 + more), Order(unit=3, order="give", other=blip)]
            actions += [Pick(units=(2, blip)), Spot(unit=blip, target=1), Spot(unit=1, target=blip, modifier=-30)]
            actions += [Attack(unit=1, target=blip, weapons=(alpha.barrels()[0].key,), modifier=-30)]
        return actions

    def aiming_at_it(self):
        seen = []
        for form in {"fire", "spot"} & {tab["id"] for tab in self.north.view["tabs"]}:
            phone = Seated(self.table, "North")
            phone.show(form)
            phone.choose("Target", "Blip 1")
            if self.live.game.key == "shellshock":
                phone.fill("Range", "3")
            seen.append((form, phone.view, self._odds(phone)))
            self.table.forget(phone.seat)
        return seen


GAME_FILES = {
    "barrow-raiders": ("Sellswords", "Grave Archers", "Barrow Guard"),
    "cloud-fleets": ("Frigate", "Flagship", "Cutter"),
    "furnace-giants": ("Foundry", "Colossus", "Stoker"),
    "marshals": ("Line", "Battery", "Hussars"),
}
"""For each game, the design of the units in sight, and the two that may be under the blip."""


class GameFileWorld(BlipWorld):
    """South's blip plays each action that has no target, and its game's rules for the end of a turn."""

    def __init__(self, folder, game, is_other, seed):
        folder.mkdir()
        usual, *unseen = GAME_FILES[game]
        (folder / "game.toml").write_bytes(resource("written", "games", f"{game}.toml").read_bytes())
        units = [(name, side, usual, "false") for name, side in (("Alpha", "North"), ("Bravo", "South"))]
        units.append(("Zealot" if is_other else "Ambler", "South", unseen[is_other], "true"))
        tables = ('[[units]]\nname = "{}"\nside = "{}"\ndesign = "{}"\nunseen = {}\n'.format(*each) for each in units)
        (folder / "ford.toml").write_text('game = "game.toml"\ntitle = "The ford"\nturns = 9\n' + "".join(tables))
        live = self.sit_at(folder / "ford.toml", seed)
        self.is_other, self.blip = is_other, 3
        if game == "furnace-giants":  # Anybody can see whether a blip has dice to throw, so neither may run hot.
            live.play(Edit(unit=self.blip, field="sheet.vents", text=str(12 + is_other)))
        self.kinds = [kind for form in live.game_play.advisors for kind in form.makes]

    def any_action(self):
        unit, target = self.rng.sample([1, 2], 2)
        aimed = [kind(unit=unit, target=target) for kind in self.kinds if issubclass(kind, ActionAt)]
        return self.rng.choice([*aimed, EndTurn()])

    def blips_actions(self):
        return [kind(unit=self.blip) for kind in self.kinds if issubclass(kind, OwnAction)]

    def aiming_at_it(self):
        phone = Seated(self.table, "North")
        phone.show(self.live.game_play.advisors[0].id)
        phone.choose("Target", "Blip 1")
        seen = phone.view, self._odds(phone)
        self.table.forget(phone.seat)
        return seen


def differences(one, other, path=()):
    if isinstance(one, dict) and isinstance(other, dict):
        for key in one.keys() | other.keys():
            yield from differences(one.get(key), other.get(key), (*path, key))
    elif isinstance(one, list | tuple) and type(one) is type(other) and len(one) == len(other):
        for place, pair in enumerate(zip(one, other, strict=True)):
            yield from differences(*pair, (*path, place))
    elif one != other:
        yield f"{path}: {one} / {other}"


@pytest.mark.slow
@pytest.mark.parametrize("seed", range(3))
@pytest.mark.parametrize(("game", "secret"), CASES)
def test_two_battles_that_differ_in_one_secret_look_the_same(tmp_path, game, secret, seed):
    one, other = (World(tmp_path / str(is_other), game, secret, is_other, seed) for is_other in (False, True))
    assert one.referee.view != other.referee.view or one.table.log(REFEREE, 0) != other.table.log(REFEREE, 0)
    for number in range(STEPS):
        assert not list(differences(one.shown(), other.shown()))
        if number % 8 == 0:
            assert not list(differences(one.on_the_laptop(), other.on_the_laptop()))
        told = one.step(), other.step()
        if one.is_disclosed or other.is_disclosed:
            break
        assert told[0] == told[1]


@pytest.mark.slow
@pytest.mark.parametrize("seed", range(2))
@pytest.mark.parametrize("game", [*ACTIONS, *GAME_FILES])
def test_two_battles_that_differ_in_what_is_under_a_blip_look_the_same(tmp_path, game, seed):
    world = GameFileWorld if game in GAME_FILES else BlipWorld
    one, other = (world(tmp_path / str(is_other), game, is_other, seed) for is_other in (False, True))
    for number in range(STEPS):
        assert not list(differences(one.shown(), other.shown()))
        if number % 8 == 0:
            assert not list(differences(one.on_the_laptop(), other.on_the_laptop()))
            assert not list(differences(one.aiming_at_it(), other.aiming_at_it()))
            assert repr(report_on(one.live.history, PUBLIC)) == repr(report_on(other.live.history, PUBLIC))
        told = one.step(), other.step()
        if one.is_disclosed or other.is_disclosed:
            break
        assert told[0] == told[1]
    one.live.play(Reveal(unit=one.blip))
    assert one.north.unit("Ambler")


@pytest.mark.slow
def test_the_dice_that_a_blip_throws_as_the_turn_ends_tell_nothing_of_it(tmp_path):
    one, other = (GameFileWorld(tmp_path / str(is_other), "cloud-fleets", is_other, 0) for is_other in (False, True))
    for world, fires in ((one, "2"), (other, "3")):
        world.live.play(Edit(unit=world.blip, field="sheet.fires", text=fires))
        world.live.play(Edit(unit=2, field="sheet.fires", text=fires))
        world.live.play(Conceal(unit=2))
        world.live.pending.declare(EndTurn(), "South (phone)")
    for blip in ("Blip 1", "Blip 2"):
        assert one.south.questions[0]["dice"] != other.south.questions[0]["dice"]
        assert one.north.view["under_way"][0]["summary"] == f"{blip} is at work"
        assert not list(differences(one.shown(), other.shown()))
        assert not list(differences(one.on_the_laptop(), other.on_the_laptop()))
        for world in (one, other):
            assert not world.south.answer(*[1] * len(world.south.questions[0]["dice"]))
    assert one.live.battle.turn == 2 and not one.is_disclosed
    assert not list(differences(one.shown(), other.shown()))


@pytest.mark.parametrize("seed", range(3))
@pytest.mark.parametrize("game", ACTIONS)
@pytest.mark.slow
def test_no_id_tells_of_a_hidden_reserve_in_the_middle_of_the_list(tmp_path, game, seed):
    one, other = (World(tmp_path / str(is_other), game, "gap", is_other, seed) for is_other in (False, True))
    assert [*as_known_to_all(one.live.battle).units] != [*other.live.battle.units]
    for _ in range(3):
        one.south.show("Score")  # An open form takes the id of a pending action, and that must leave no gap either.
        one.table.forget(one.south.seat)
    for _ in range(STEPS):
        assert not list(differences(one.shown(), other.shown()))
        told = one.step(), other.step()
        south = [unit for unit in other.live.battle.units.values() if unit.side == "South"]
        if one.live.battle.is_over or all(unit.is_out for unit in south):
            break  # A side with a reserve is not wiped out, so from here the two games differ.
        assert told[0] == told[1]


@pytest.mark.parametrize("game", ACTIONS)
def test_the_ids_that_a_phone_has_still_work_after_a_restart(tmp_path, game):
    world = World(tmp_path / "battle", game, "gap", False, 0)
    north = world.north
    north.show("Fire")
    assert not any([north.choose("Target", "Baker"), game == "shellshock" and north.fill("Range", "1"), north.go()])
    north.show("Fire")
    before, baker, path = north.view, north.unit("Baker"), world.live.keeper.path
    world.live.close()
    north.table = Table(LiveBattle.open(path), BUILT_IN)
    north.show("Fire")
    # The count of commands begins again, which is how the page knows of the restart.
    assert north.view | {"overview": north.unit("Baker")} == before | {"overview": baker, "commands": 1}
    assert not north.send(do="roll", question=before["under_way"][0]["question"]["name"])
    north.table.live.close()


@pytest.mark.parametrize(("field", "text"), [("status", "pinned"), ("suppression", "1"), ("status", "eliminated")])
def test_harming_an_element_does_not_tell_whether_it_is_the_hidden_pick(tmp_path, field, text):
    one, other = (World(tmp_path / str(is_other), "ultracombat", "pick", is_other, 0) for is_other in (False, True))
    bravo = one.secret_pick
    for world in (one, other):
        world.live.play(Edit(unit=bravo, field=field, text=text))
        for _ in range(3):
            world.live.play(Order(unit=2, order="move"))
    assert not list(differences(one.shown(), other.shown()))
    assert not list(differences(one.on_the_laptop(), other.on_the_laptop()))


def test_pinning_an_element_with_a_shot_does_not_tell_whether_it_is_the_hidden_pick(tmp_path):
    one, other = (World(tmp_path / str(is_other), "ultracombat", "pick", is_other, 0) for is_other in (False, True))
    bravo, history = one.secret_pick, one.live.history
    shot = Attack(unit=2, target=bravo, weapons=(history.battle.unit(2).barrels()[0].key,))
    drafts = (history.attempt(shot, supply=app_dice(Random(seed))) for seed in range(500))
    pinning = next(draft for draft in drafts if draft.battle.unit(bravo).condition.status == "pinned")
    for world in (one, other):
        world.live.pending.commit(world.live.pending.begin(shot, pinning.answers))
        assert world.live.battle.unit(bravo).condition.status == "pinned"
    assert not list(differences(one.shown(), other.shown()))
    assert not list(differences(one.on_the_laptop(), other.on_the_laptop()))
