"""Phones with no page: one that speaks HTTP to a laptop, and one that sits straight at a table."""

import gzip
import http.client
import json
import secrets
from types import SimpleNamespace
from urllib.parse import urlencode, urlsplit

import msgspec

from recordsheet.play.desks.roles import Role
from recordsheet.web.commands import Command
from recordsheet.web.table.aliases import unique


def alias_of(name):
    """Give the id that a phone is sent for the unit with this name."""
    return int(unique([name])[0][:12], 16)


class Hands:
    """What a player does, in the words on his screen. Each command gives its refusal, or nothing."""

    def control(self, words):
        """Find a control by its label, or else by how that begins."""
        controls = [each for row in self.view["form"]["rows"] for each in row["controls"]]
        controls.sort(key=lambda each: each["label"] != words)
        return next(each for each in controls if each["label"].startswith(words))

    def labels(self, key):
        return [option["label"] for option in self.control(key)["options"]]

    def show(self, form):
        return self.send(do="show", form=form.lower())

    def choose(self, key, label):
        option = next(option for option in self.control(key)["options"] if option["label"] == label)
        return self.send(
            do="choose", form=self.view["form"]["id"], control=self.control(key)["id"], option=option["value"]
        )

    def fill(self, key, text):
        return self.send(do="fill", form=self.view["form"]["id"], control=self.control(key)["id"], text=text)

    def go(self, app_rolls=False):
        return self.send(do="press", button=self.view["form"]["go"]["name"], app_rolls=app_rolls)

    def get_ready(self, label=""):
        """Press the button on the line that says who is ready, or else the turn bar's."""
        lines = [line for line in self.view["ready"] if line["text"].startswith(label)]
        do = "withdraw" if lines and lines[0]["withdraws"] else "press"
        return self.send(do=do, button=(lines[0]["button"] if lines else self.view["next"])["name"])

    def aim(self, firer, target, inches="23"):
        refusals = [self.show("Fire"), self.choose("Firer", firer), self.choose("Target", target)]
        assert not any([*refusals, self.fill("Range", inches)])

    @property
    def questions(self):
        """The one that the phone would open on comes first."""
        asking = [each for each in self.view["under_way"] if each["question"]]
        return [each["question"] for each in sorted(asking, key=lambda each: not each.get("opens"))]

    def answer(self, *values):
        return self.send(do="answer", question=self.questions[0]["name"], values=values)

    def unit(self, name):
        return next(unit for side in self.view["overview"]["sides"] for unit in side["units"] if unit["name"] == name)


class Seated(Hands):
    def __init__(self, table, role):
        self.table, self.number = table, 0
        self.seat = Role("side", role) if isinstance(role, str) else role, secrets.token_hex(8)

    @property
    def view(self):
        return json.loads(self.table.view(self.seat))

    def send(self, **command):
        self.number += 1
        return self.repeat(self.number, **command)

    def repeat(self, number, **command):
        return self.table.carry_out(self.seat, self.seat[1], number, msgspec.convert(command, Command))


class Client(Hands):
    """`wait` is given each request to make, so that a window in the same process can be kept running meanwhile."""

    def __init__(self, link, wait=lambda request: request()):
        self.link, self._wait = urlsplit(link), wait
        self.device, self.sender = secrets.token_hex(8), secrets.token_hex(8)
        self.number = self.bytes_read = 0
        self.revision, self.pieces = "", []

    def connect(self):
        return http.client.HTTPConnection("127.0.0.1", self.link.port, timeout=60)

    def request(self, path, body=None, headers=(), method=None, connection=None, **query):
        def ask():
            line = connection or self.connect()
            usual = {"Host": self.link.netloc, "Content-Type": "application/json", "Accept-Encoding": "gzip"}
            address = (path if path.startswith("/") else self.link.path + path) + (f"?{urlencode(query)}" * bool(query))
            try:
                line.request(method or ("GET" if body is None else "POST"), address, body, usual | dict(headers))
                response = line.getresponse()
                content = response.read()
            finally:
                if connection is None:
                    line.close()
            self.bytes_read += len(content) + len(str(response.headers))
            content = gzip.decompress(content) if response.getheader("Content-Encoding") == "gzip" else content
            return SimpleNamespace(
                status=response.status, headers=response.headers, text=content.decode(errors="replace")
            )

        return self._wait(ask)

    def take(self, answer):
        assert answer.status == 200, answer.text
        news = json.loads(answer.text)
        runs = ([part] if isinstance(part, str) else self.pieces[part[0] : part[1]] for part in news["patch"])
        self.revision, self.pieces = news["revision"], [piece for run in runs for piece in run]
        return news["refusal"]

    def poll(self, connection=None):
        """Wait for news, as the page does."""
        self.take(self.request("view", connection=connection, device=self.device, since=self.revision))
        return self.view

    def look(self):
        self.take(self.request("view", device=self.device))
        return self.view

    @property
    def view(self):
        return json.loads("{".join(self.pieces))

    def message(self, command):
        self.number += 1
        header = {"device": self.device, "sender": self.sender, "number": self.number, "since": self.revision}
        return json.dumps({**header, "command": command})

    def send(self, **command):
        return self.take(self.request("command", self.message(command)))
