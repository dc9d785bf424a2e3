"""Small valid game files, made at random for hypothesis.

Each has the action `attack`, which has a target and asks `bonus` and `aimed`, and the designs `First` and `Second`.
It rolls a few small dice, so every fall of them can be played out, unless `again` is allowed.
"""

from hypothesis import strategies as st

_FILE = """\
[game]
name = "Chance"
out = "hull.left == 0"
cost = "hull.size + sum(gun.power for gun in guns)"

[sheet]
skill = {{ number = 2, min = 0, max = 4 }}
shaken = {{ switch = false }}
size = {{ choice = ["small", "large"] }}
armor = {{ track = {armor} }}
hull = {{ track = {hull}, rows = {rows} }}
speed = {{ formula = "3 - hull.rows_lost" }}
guns = {{ list = {{ power = {{ number = 1 }}, ammo = {{ track = 2 }} }} }}

[dice]
uneven = [0, 1, 1, 3]
fate = ["blank", "skull", "skull"]

[tables.effect]
columns = ["small", "large"]
rows = {{ "up to 1" = [0, 1], "2-3" = [1, 2], "4+" = [3, 2] }}

[actions.attack]
target = "enemy"
ask = {{ bonus = {{ number = 1 }}, aimed = {{ switch = false }} }}
rules = '''
{rules}
'''

[[designs]]
name = "First"
guns = [{{ name = "Bow", power = 2 }}, {{ name = "Stern" }}]

[[designs]]
name = "Second"
size = "large"
skill = 3
guns = [{{ name = "Bow" }}, {{ name = "Stern", ammo = 1 }}]
"""
_FIGURES = ["bonus", "unit.skill", "target.skill", "target.speed", "target.armor", "target.hull.marked", "turn"]
_TRACKS = ["target.hull", "target.armor then target.hull", "unit.hull", 'target.guns["Bow"].ammo then target.hull']


class _Writer:
    def __init__(self, draw, *, again, most_dice):
        self.draw, self.again, self.dice_left, self.named = draw, again, most_dice, 0

    def pick(self, *options):
        return self.draw(st.sampled_from(options))

    def new_name(self):
        self.named += 1
        return f"value{self.named}"

    def number(self, names, depth=2):
        simple = self.pick(*names * 4, "1", "2", *_FIGURES)
        if depth == 0 or self.draw(st.booleans()):
            return simple
        inner = self.number(names, depth - 1)
        return self.pick(
            f"({inner} + {simple})",
            f"({inner} - {simple})",
            f"2 * {inner}",
            f"{self.pick('up', 'down', 'round', 'abs')}({inner} * 3 / 2 * 2)",
            f"{self.pick('up', 'down', 'round')}({inner} / 2)",
            f"{self.pick('min', 'max')}({inner}, {simple})",
            f"effect({inner}, target.size)",
            f"({inner} if {self.condition(names, 0)} else {simple})",
            "sum(each.power for each in target.guns if not each.lost)",
        )

    def condition(self, names, depth=1):
        compared = f"{self.number(names, depth)} {self.pick('<', '>=', '==', '!=')} {self.pick(1, 2, 3)}"
        return self.pick(compared, f"{compared} or aimed", f"not target.shaken and {compared}")

    def roll(self, names, times):
        die = self.pick("d2", "d3", "d4", "uneven", "fate")
        dice = min(self.pick(1, 2, 3), self.dice_left // times)
        self.dice_left -= dice * times
        count = self.pick(dice, f"min({dice}, {self.number(names, 0)})")
        is_top = 'die == "blank"' if die == "fate" else "die == 2" if die == "d2" else "die == 3"
        name, other = self.new_name(), self.new_name()
        line = f"{self.pick('roll', 'target rolls')} {name} = {count} {die}{self.pick('', ' + bonus', ' - 1')}"
        if self.dice_left >= dice * times and self.draw(st.booleans()):
            self.dice_left -= dice * times
            line += f", reroll if {self.pick('', 'not ')}{is_top}"
        keeps = () if die == "fate" else (", highest 1", ", lowest 1", ", highest 2")
        line += self.pick("", "", *keeps, *([f", again if {is_top}"] if self.again else []))
        line += ', count die == "skull"' if die == "fate" else self.pick("", f", count die >= {self.number(names, 0)}")
        names.append(name)
        if self.draw(st.booleans()):
            line += f", count {is_top} as {other}"
            names.append(other)
        return [line]

    def statement(self, names, depth, times):
        kind = self.pick("mark", "roll", "let", "change", *(("if", "loop", "stop", "choose") if depth else ()))
        if kind == "roll" and self.dice_left >= times:
            return self.roll(names, times)
        if kind == "let":
            value, name = self.number(names), self.new_name()
            names.append(name)
            return [f"{name} = {value}"]
        if kind == "change":
            return [
                self.pick(
                    f"target.skill = {self.number(names)}",
                    f"target.shaken = {self.condition(names)}",
                    f"clear {self.number(names)} on target.armor",
                    'target.size = "small"',
                    f'say "{{unit}} scores {{{self.number(names)}}}"',
                )
            ]
        if kind == "if":
            lines = [f"if {self.condition(names)}:", *self.block(names, depth, times)]
            opener = self.pick("", "else:", f"elif {self.condition(names)}:")
            return [*lines, opener, *self.block(names, depth, times)] if opener else lines
        if kind == "loop":
            if self.draw(st.booleans()):
                return [f"repeat min(2, {self.number(names)}):", *self.block(names, depth, times * 2)]
            row = self.new_name()
            return [f"for {row} in unit.guns:", *self.block([*names, f"{row}.power"], depth, times * 2)]
        if kind == "stop":
            return [f"if {self.condition(names)}:", "    stop"]
        if kind == "choose":
            row = self.new_name()
            return [
                "if any(not each.lost for each in target.guns):",
                f"    {self.pick('choose', 'target chooses')} {row} from target.guns",
                f"    {row}.lost = {self.condition(names)}",
            ]
        return [f"mark {self.number(names)} on {self.pick(*_TRACKS)}"]

    def block(self, names, depth, times):
        inner = list(names)
        return [f"    {line}" for _ in range(self.pick(1, 2)) for line in self.statement(inner, depth - 1, times)]


@st.composite
def game_files(draw, *, again=False, most_dice=5):
    """Give the text of a game that has no mistakes. Apart from `again`, it throws at most `most_dice` dice."""
    writer, names = _Writer(draw, again=again, most_dice=most_dice), []
    lines = writer.roll(names, 1)
    for _ in range(writer.pick(1, 2, 3, 4)):
        lines += writer.statement(names, 2, 1)
    lines.append(f"mark {writer.number(names)} on {writer.pick(*_TRACKS)}")
    sizes = {"armor": writer.pick(0, 1, 2), "hull": writer.pick(2, 4, 7), "rows": writer.pick(1, 2, 3)}
    return _FILE.format(rules="\n".join(lines), **sizes)
