"""Two battles that differ only in one secret figure look the same to everybody else, until play reveals it."""

import pytest
from barges import GAME, script
from desks import desk_at
from phone_client import Seated
from searching import as_text, everything_at

from recordsheet.engine.state.viewer import SHARED
from recordsheet.files.library.library import BUILT_IN
from recordsheet.play.desks.desk import Desk
from recordsheet.play.desks.roles import SPECTATOR
from recordsheet.sheets.handouts import handout_pages
from recordsheet.web.table.table import Table

pytestmark = pytest.mark.usefixtures("qapp")

SECRETS = """[sheet]
nerve = { number = %d, secret = true }
hold = { list = { weight = { number = 1 } }, secret = true }
"""
MORE = """
[tables.panic]
rows = { "up to 3" = 1 }

[tables.dread]
rows = { "up to 720" = 2, "721+" = 3 }

[actions.probe]
target = "enemy"
rules = '''
%s
'''
"""
REFUSED = [
    "x = panic(target.nerve)",
    "x = target.nerve + 1\ny = panic(x)",
    "mark target.nerve / 2 on unit.hull",
    "roll x = (target.nerve * 100) d6",
    "choose cargo from target.hold\nx = panic(cargo.weight)",
    "x = 50\nif target.nerve > 720:\n    x = 60\ny = panic(x)",
]
PLAYED = [
    "x = dread(target.nerve)",
    "roll x = d6, count die >= dread(target.nerve)",
    "if target.nerve > 720:\n    x = dread(1)",
    "roll x = d6 + (target.nerve - 720), reroll if die > 2 and die < target.nerve - 710",
    "needs = target.nerve - 700\nroll x = 2d6, count die >= needs",
    "roll x = d6 + target.nerve",
    "roll x = d6, count die >= target.nerve",
    'say "It has {target.nerve}"',
    'choose cargo from target.hold\nsay "It has {cargo.name} of {cargo.weight}"',
    "needs = 4\nif target.nerve > 720:\n    needs = 5\nroll x = d6, count die >= needs",
]
REVEALING = ["if target.nerve > 720:\n    mark 1 on unit.hull", "roll x = (target.nerve - 710) d6"]


class World:
    """Weir's Pike has the secret, and Mill's Otter probes it."""

    def __init__(self, folder, rules, nerve):
        folder.mkdir()
        game = GAME.replace("[sheet]\n", SECRETS % 0).replace("[[designs]]", MORE % rules + "[[designs]]")
        path = script(folder, game=game)
        own = f'side = "Weir", nerve = {nerve}, hold = [{{ name = "Keg {nerve}", weight = {nerve} }}]'
        path.write_text(path.read_text("utf-8").replace('side = "Weir"', own), "utf-8")
        self.live = desk_at(path).live
        self.table = Table(self.live, BUILT_IN)
        self.mill, self.weir, self.spectator = (Seated(self.table, role) for role in ("Mill", "Weir", SPECTATOR))
        self.mill.show("probe")

    def shown(self):
        desk = Desk(self.live, viewer=SHARED)
        seen = everything_at(desk).split(',"')
        desk.leave()
        for phone in (self.mill, self.spectator):
            seen += [phone.view, as_text(self.table.log(phone.seat[0], 0))]
            seen.append(as_text(self.table.sheet(phone.seat, phone.unit("Pike")["id"], 360)))
        return seen

    def go(self):
        return self.mill.go() if self.mill.view["form"]["go"] else None

    def answer(self):
        question = self.mill.questions[0]
        return self.mill.answer(*([1] * len(question["dice"]) if question.get("dice") else [0]))


def worlds(tmp_path, rules):
    return [World(tmp_path / str(nerve), rules, nerve) for nerve in (713, 731)]


@pytest.mark.parametrize("rules", REFUSED + PLAYED)
def test_a_secret_figure_shows_in_no_form_refusal_or_entry(tmp_path, rules):
    one, other = worlds(tmp_path, rules)
    assert one.shown() == other.shown()
    told = [one.go()]
    assert told == [other.go()]
    while all([one.mill.questions, other.mill.questions]) and not any(told):
        assert one.shown() == other.shown()
        told.append(one.answer())
        assert told[-1] == other.answer()
    assert one.shown() == other.shown()
    assert len(one.live.history) == (rules in PLAYED)
    assert ("cannot be worked out. It rests on a secret" in repr([told, one.shown()])) == (rules in REFUSED)


@pytest.mark.parametrize("rules", REVEALING)
def test_an_action_that_reveals_a_secret_does_so_only_once_it_is_declared(tmp_path, rules):
    one, other = worlds(tmp_path, rules)
    assert one.shown() == other.shown()
    assert not any([one.go(), other.go()])
    assert one.shown() != other.shown()


def test_a_hand_out_has_its_own_sides_secret_figures(tmp_path):
    history = World(tmp_path / "a", PLAYED[0], 713).live.history

    def text(side, covered=False):
        return repr(list(handout_pages(history, history.battle, "Race", [side], covered=covered)))

    assert "Pike: Nerve 713, Keg 713 weight 713" in text("Weir")
    assert "Crew sharpshooters" in text("Mill")
    assert not any(["713" in text("Mill"), "713" in text("Weir", covered=True), "sharpshooters" in text("Weir")])
