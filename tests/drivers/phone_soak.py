"""Has four phones play over a bad network while the laptop is killed, and checks that each command counted once.

    .venv/bin/python tests/drivers/phone_soak.py [COMMANDS] [KILLS] [SEED]

Each phone tallies what the laptop acknowledged: its shots, moves, marks, dice, changes of phase and undos. At the end
the battle's file must hold exactly those. The seed settles each phone's choices, but not how the phones interleave.
"""

import http.client
import json
import sys
import tempfile
import threading
import time
from collections import Counter
from concurrent.futures import ThreadPoolExecutor
from contextlib import closing, suppress
from pathlib import Path
from random import Random
from urllib.parse import urlsplit

from laptop import Laptop
from phone_client import Client

from recordsheet.files.battle.file import read_battle
from recordsheet.files.library.library import BUILT_IN
from recordsheet.play.desks.roles import Role
from recordsheet.play.session.live import LiveBattle
from recordsheet.web.table.aliases import Aliases
from recordsheet.web.table.table import Table

SIDES = ("North", "East", "South", "West")
DESIGNS = ("Mason", "Bulldog-GS", "Prescott-9t", "Bison-GP") * 2
CUT_OFF = (OSError, http.client.HTTPException)


class Unlucky(Client):
    def __init__(self, link, seed):
        super().__init__(link)
        self.rng, self.faults = Random(seed), Counter()
        self.acknowledged, self.refused, self.tally = 0, 0, Counter()
        self._delayed = []

    def request(self, *arguments, **named):
        """Ask until the laptop answers, as the page does."""
        deadline = time.monotonic() + 120
        while time.monotonic() < deadline:
            with suppress(*CUT_OFF):
                if (answer := super().request(*arguments, **named)).status != 429:
                    return answer
            time.sleep(0.05)
        raise AssertionError("the laptop never came back")

    def send(self, **command):
        message, rng = self.message(command), self.rng
        fault = rng.choice(["dropped", "reply lost", "repeated", "delayed", *[""] * 12])
        self.faults[fault] += 1
        if fault in {"dropped", "reply lost"}:
            self._hang_up(message, whole=fault == "reply lost")
        elif fault == "delayed":
            self._delayed.append(message)
        first = self.request("command", message) if fault == "repeated" else None
        refusal = self.take(self.request("command", message))
        # Only a refusal can be forgotten, in a kill between the two, and then the command is tried afresh.
        assert first is None or json.loads(first.text)["refusal"] or not refusal
        if self._delayed and rng.random() < 0.05:
            self.request("command", self._delayed.pop(rng.randrange(len(self._delayed))))
        self.acknowledged += 1
        self.refused += bool(refusal)
        return refusal

    def _hang_up(self, message, *, whole):
        headers = {"Content-Type": "application/json", "Content-Length": str(len(message))}
        with suppress(*CUT_OFF), closing(self.connect()) as line:
            line.request("POST", f"{self.link.path}command", message if whole else message[:-9], headers)

    def counts(self, refusal, *facts):
        self.tally.update(() if refusal else facts)

    def act(self):
        view, rng = self.poll_now(), self.rng
        stuck = [each for each in view["under_way"] if each["can_apply"]]
        if self.questions:
            self._answer(self.questions[0])
        elif stuck:
            self.send(do="apply", pending=stuck[0]["id"])
        elif (undo := view["overview"]["undo"]) and not undo.get("asks") and rng.random() < 0.1:
            self.counts(self.send(do="undo", revision=undo["revision"]), "undo")
        elif any(each["is_ours"] for each in view["under_way"]) or rng.random() < 0.2:
            self._mark(view)
        elif ready := view["ready"]:
            self._mark(view) if ready[0]["withdraws"] else self.get_ready()
        else:
            rng.choice([self._shoot] * 6 + [self._move, self._move, self._next])()

    def poll_now(self):
        """A command's reply brings the view, so only now and then does it ask for a whole one."""
        return self.look() if self.rng.random() < 0.1 or not self.pieces else self.view

    def _answer(self, question):
        values = [self.rng.randint(1, die["sides"]) for die in question.get("dice", ())] or [1]
        self.counts(self.send(do="answer", question=question["name"], values=values), *(("die", v) for v in values))

    def _mark(self, view):
        unit, text = self.rng.choice(view["overview"]["sides"][0]["units"])["id"], str(self.rng.randint(1, 9))
        figures = json.loads(self.request("sheet", device=self.device, unit=unit).text)["figures"]
        was = next(figure["text"] for figure in figures if figure["key"] == "speed")
        self.counts(self.send(do="mark", unit=unit, field="speed", text=text, was=was), ("edit", unit, text))

    def _form(self, title, key, text):
        """Fill in one figure, and say whether the form is then ready. A kill may have emptied it meanwhile."""
        self.send(do="fill", form=title.lower(), control=key.lower(), text=text)
        form = self.view["form"]
        return form and form["title"] == title and form["go"] and self.control(key).get("text") == text

    def _shoot(self):
        inches = self.rng.randint(1, 60) + 0.5
        if self._form("Fire", "Range", str(inches)):
            self.counts(self.go(), ("fire", inches))

    def _move(self):
        drifts = self.rng.randint(0, 9) + 0.5
        if self._form("Move", "Drifts", str(drifts)):
            self.counts(self.go(), ("move", drifts))

    def _next(self):
        self.show(self.rng.choice(["Fire", "Aftermath"]))
        if button := self.view["next"] or (self.view["form"]["title"] == "Aftermath" and self.view["form"]["go"]):
            self.send(do="press", button=button["name"])


def tally_of(history):
    aliases = Aliases(history.battle)
    tally = Counter({"undo": len(history.all_entries) - len(history)})
    for each in [*history.all_entries, *history.bookmark.pending]:
        action = each.action
        facts = {
            "fire": ("fire", action.get("range")),
            "move": ("move", action.get("drifts")),
            "edit": ("edit", aliases.of(action.get("unit", 0)), action.get("text")),
        }
        if action["do"] in facts:  # The end of a phase takes a press from every side, so no one phone can count it.
            tally.update([facts[action["do"]], *(("die", value) for value in each.answers.values.values())])
    return +tally


def write_scenario(folder):
    units = [
        f'{{ name = "{side} {number}", side = "{side}", design = "{design}" }},'
        for side in SIDES
        for number, design in enumerate(DESIGNS, 1)
    ]
    (path := folder / "soak.toml").write_text("\n".join(['game = "shellshock"', "units = [", *units, "]"]))
    return path


def main(commands=10_000, kills=100, seed=1):
    rng, is_over = Random(seed), threading.Event()

    def play(phone):
        while not is_over.is_set():
            phone.act()

    with tempfile.TemporaryDirectory() as folder, ThreadPoolExecutor(len(SIDES)) as threads:
        laptop = Laptop(folder, write_scenario(Path(folder)), "--address", "127.0.0.1", "--port", "0")
        links, path = laptop.links, laptop.path
        flags = "--address", "127.0.0.1", "--port", str(urlsplit(links["North"]).port)
        phones = [Unlucky(links[side], rng.random()) for side in SIDES]
        playing = [threads.submit(play, phone) for phone in phones]
        try:
            for mark in [*sorted(rng.sample(range(commands), kills)), commands]:
                while sum(phone.acknowledged for phone in phones) < mark and not any(one.done() for one in playing):
                    time.sleep(rng.uniform(0, 0.02))
                if mark < commands:
                    laptop.kill()
                    laptop = Laptop(folder, path, *flags)
                    assert laptop.links == links
            is_over.set()
            for one in playing:
                one.result()
            views = [phone.poll() for phone in phones]
        finally:
            is_over.set()
            laptop.kill()
        check(path, phones, views)


def check(path, phones, views):
    history, acknowledged = read_battle(path), sum((phone.tally for phone in phones), Counter())
    stored = tally_of(history)
    assert stored == acknowledged, f"lost: {acknowledged - stored}, and counted twice: {stored - acknowledged}"
    table = Table(LiveBattle.new(history, path.stem), BUILT_IN)
    for side, view in zip(SIDES, views, strict=True):
        assert of_the_battle(view) == of_the_battle(json.loads(table.view((Role("side", side), "")))), side
    faults = sum((phone.faults for phone in phones), Counter())
    del faults[""]
    print(
        f"{sum(phone.acknowledged for phone in phones)} commands, {sum(phone.refused for phone in phones)} of them "
        f"refused, made {len(history.all_entries)} entries, each exactly once. Faults: {dict(faults)}"
    )


def of_the_battle(view):
    """Leave out what belongs to one device or one run: its form, who has joined, and the figures' stamps."""
    sides = [
        side | {"phones": 0, "units": [unit | {"figure": ""} for unit in side["units"]]}
        for side in view["overview"]["sides"]
    ]
    overview = view["overview"] | {"title": "", "sides": sides}
    return overview, [each | {"opens": False} for each in view["under_way"]]


if __name__ == "__main__":
    main(*map(int, sys.argv[1:]))
