"""Sends right and wrong requests to the real window's server."""

import base64
import json
import re
import socket
import sys
import threading
import time
from concurrent.futures import ThreadPoolExecutor
from contextlib import ExitStack, closing

import msgspec
import pytest
from phone_client import Client, alias_of
from PySide6.QtCore import QTimer

from recordsheet.engine.actions.edits import Edit
from recordsheet.web.server import limits

MASON = alias_of("Mason #1")
ALL_THAT_CAN_BE_FETCHED = ["", "page/main.js", "view", "log", "odds", "sheet", "sheet.svg", "figure.svg", "set-up.jpg"]


def state_of(player):
    return msgspec.json.encode([player.battle, player.history.bookmark]), player.path.read_bytes()


def mark(text="100"):
    return {"do": "mark", "unit": MASON, "field": "armor.front", "text": text, "was": "150"}


def test_each_role_has_a_link_of_its_own_with_128_random_bits(shared):
    keys = [link.split("/")[3] for link in shared.window.phones.sharing.links().values()]
    assert len(set(keys)) == 4
    assert {len(base64.urlsafe_b64decode(f"{key}==")) * 8 for key in keys} == {128}


def test_links_are_kept_on_the_laptop_and_never_in_the_battle(shared, join, home):
    rebels = join(shared, "Rebels")
    assert not rebels.send(**mark())
    (kept,) = (home / "phones").iterdir()
    for link in shared.window.phones.sharing.links().values():
        key = link.split("/")[3].encode()
        assert key in kept.read_bytes()
        assert key not in shared.path.read_bytes()
    assert sys.platform == "win32" or kept.stat().st_mode & 0o077 == 0


def test_a_request_with_no_valid_link_learns_nothing(shared, join):
    rebels, before = join(shared, "Rebels"), state_of(shared)
    almost = f"{rebels.link.path[:-2]}{'A' if rebels.link.path[-2] != 'A' else 'B'}/"
    paths = ["/", "/view", "/%ff%00/", *(almost + name for name in ALL_THAT_CAN_BE_FETCHED)]
    answers = [rebels.request(path, device=rebels.device, unit=MASON) for path in paths]
    answers.append(rebels.request(f"{almost}command", rebels.message(mark())))
    assert {(answer.status, answer.text) for answer in answers} == {
        (404, "This link opens no battle. Scan the code on the laptop again.")
    }
    assert state_of(shared) == before


def test_new_links_end_the_old_ones_and_a_poll_that_was_waiting(shared, join, qtbot):
    old, answers = join(shared, "Rebels"), []
    qtbot.waitUntil(lambda: bool(shared.window.phones.sharing.table.here))
    old.look()
    waiting = Client(old.link.geturl())
    poll = threading.Thread(
        target=lambda: answers.append(waiting.request("view", device=old.device, since=old.revision))
    )
    poll.start()
    shared.menu("Battle", "Phones…")
    shared.click("New links")
    qtbot.waitUntil(lambda: bool(answers), timeout=60_000)
    assert answers[0].status == old.request("command", old.message(mark())).status == 404
    assert not join(shared, "Rebels").send(**mark())
    shared.click("Close")


@pytest.mark.parametrize(
    ("headers", "status"),
    [
        ({"Host": "elsewhere.example"}, 421),
        ({"Host": "[nonsense"}, 421),
        ({"Origin": "http://elsewhere.example"}, 403),
        ({"Origin": "null"}, 403),
        ({"Content-Type": "text/plain"}, 415),
    ],
)
def test_another_sites_page_cannot_play(shared, join, headers, status):
    rebels, before = join(shared, "Rebels"), state_of(shared)
    assert rebels.request("command", rebels.message(mark()), headers).status == status
    assert state_of(shared) == before
    assert rebels.request("command", rebels.message(mark()), {"Origin": f"http://{rebels.link.netloc}"}).status == 200
    assert state_of(shared) != before


def test_every_answer_has_a_strict_policy_and_no_referrer(shared, join):
    rebels = join(shared, "Rebels")
    for path in [*ALL_THAT_CAN_BE_FETCHED, "nothing", "/"]:
        headers = rebels.request(path, device=rebels.device, unit=MASON).headers
        assert headers["Content-Security-Policy"].startswith("default-src 'none';"), path
        assert "unsafe" not in headers["Content-Security-Policy"] or path.endswith(".svg")
        assert (headers["Referrer-Policy"], headers["X-Content-Type-Options"]) == ("no-referrer", "nosniff")
    assert rebels.request("page/main.js").headers["Content-Type"] == "text/javascript; charset=utf-8"


@pytest.mark.parametrize("path", ["page/../links.py", "page/..%2Flinks.py", "page/..%5Clinks.py", "page/", "links.py"])
def test_only_the_pages_own_files_are_served(shared, join, path):
    answer = join(shared, "Referee").request(path)
    assert (answer.status, answer.text) == (404, "The laptop has no such page.")


def test_the_only_picture_served_is_the_battles_own(start, join):
    player = start("pisky")
    player.window.phones.start("127.0.0.1", 0)
    answer = join(player, "Spectator").request("set-up.jpg", name="../../settings.ini")
    assert (answer.status, answer.headers["Content-Type"], answer.text[6:10]) == (200, "image/jpeg", "JFIF")


def test_the_page_loads_nothing_from_elsewhere_and_is_small(shared, join):
    phone, names, seen = join(shared, "Rebels"), ["", "page/style.css", "page/main.js"], {}
    for name in names:
        seen[name] = phone.request(name).text
        imported = re.findall(r'^import .* from "\./(.*)";', seen[name], re.MULTILINE)
        names += [f"page/{each}" for each in imported if f"page/{each}" not in names]
    assert len(seen) > 8
    assert not any("://" in text for text in seen.values())
    assert sum(len(text.encode()) for text in seen.values()) + len(json.dumps(phone.view)) < 200_000


@pytest.mark.parametrize(
    ("body", "words"),
    [
        (b"", "cannot be read"),
        (b"\xff\xfe", "cannot be read"),
        (b"[" * 9_000, "cannot be read"),
        ({"do": "explode"}, "Invalid value 'explode'"),
        ({"do": "undo"}, "missing required field `revision`"),
        ({"do": "undo", "revision": -1}, "`int` >= 0"),
        ({"do": "undo", "revision": 1, "battle": {}}, "unknown field `battle`"),
        ({"do": "answer", "question": "", "values": ["six"]}, "Expected `int`"),
        ({"do": "show", "form": "\ud800"}, "cannot be read"),
    ],
    ids=lambda value: str(value)[:30].encode("ascii", "replace").decode(),
)
def test_a_request_that_cannot_be_read_says_why_and_changes_nothing(shared, join, body, words):
    rebels, before = join(shared, "Rebels"), state_of(shared)
    answer = rebels.request("command", body if isinstance(body, bytes) else rebels.message(body))
    assert answer.status == 400
    assert words in answer.text
    assert state_of(shared) == before


@pytest.mark.parametrize(
    ("command", "words"),
    [
        ({"do": "show", "form": "Designer"}, "no such form"),
        ({"do": "choose", "form": "fire", "control": "Nothing", "option": "1"}, "no longer on the form"),
        ({"do": "choose", "form": "fire", "control": "range", "option": "1"}, "no longer one of the choices"),
        ({"do": "fill", "form": "fire", "control": "firer", "text": "1"}, "not something to fill in"),
        ({"do": "press", "button": "anything"}, "has done nothing"),
        ({"do": "roll", "question": "anything"}, "no longer asked"),
        ({"do": "cancel", "pending": 1}, "already been finished"),
        (mark("plenty"), "Front armor"),
        (mark() | {"unit": 99}, "not in the battle"),
    ],
)
def test_a_wrong_command_says_why_and_changes_nothing(shared, join, command, words):
    rebels, before = join(shared, "Rebels"), state_of(shared)
    assert words in rebels.send(**command)
    assert state_of(shared) == before


@pytest.mark.parametrize(
    ("path", "query", "status"),
    [
        ("view", {}, 400),
        ("view", {"device": "x"}, 400),
        ("sheet.svg", {"unit": MASON, "width": 99_999}, 400),
        ("figure.svg", {"unit": 99}, 422),
    ],
)
def test_a_wrong_query_is_refused(shared, join, path, query, status):
    assert join(shared, "Rebels").request(path, **query).status == status


def test_what_is_not_http_is_turned_away_without_a_word_to_the_players(shared, join, aside, capfd):
    rebels = join(shared, "Rebels")
    with socket.create_connection(("127.0.0.1", rebels.link.port)) as line:
        line.sendall(b"\x16\x03\x01 a browser that tries https\r\n\r\n")
        assert b" 400 " in aside(lambda: line.recv(100))
    assert not rebels.send(**mark())
    assert capfd.readouterr().err == ""


def test_a_request_that_is_too_large_is_refused(shared, join):
    rebels = join(shared, "Rebels")
    answer = rebels.request("command", rebels.message(mark()) + " " * limits.LARGEST_REQUEST)
    assert (answer.status, answer.text, len(shared.history)) == (413, "A request may be 16 KiB at most.", 0)


def test_too_many_requests_are_refused_while_the_window_and_the_others_play_on(shared, join, monkeypatch):
    monkeypatch.setattr(limits, "REQUESTS_AT_ONCE", 20)
    monkeypatch.setattr(limits, "REQUESTS_A_SECOND", 0)
    spectator = join(shared, "Spectator")
    assert [spectator.request("log").status for _ in range(25)] == [200] * 19 + [429] * 6
    shared.view.desk.play(Edit(unit=1, field="armor.rear", text="1"))
    assert not join(shared, "Rebels").send(**mark())
    assert len(shared.history) == 2


def test_a_link_takes_only_so_many_devices_and_one_that_has_gone_makes_room(shared, join, monkeypatch):
    monkeypatch.setattr(limits, "SILENT_SECONDS", 3_600)
    last = [join(shared, "Spectator") for _ in range(limits.MOST_DEVICES)][-1]
    answer = last.request("view", device="0" * 16)
    assert (answer.status, answer.text) == (409, "This link already has 12 phones, which is the most.")
    assert not join(shared, "Rebels").send(**mark())
    monkeypatch.setattr(limits, "SILENT_SECONDS", 0)
    assert last.request("view", device="0" * 16).status == 200


def test_connections_past_the_limit_are_closed_and_the_battle_is_still_saved(shared, join, aside, monkeypatch):
    monkeypatch.setattr(limits, "MOST_CONNECTIONS", 5)
    rebels = join(shared, "Rebels")
    with ExitStack() as idle:
        for _ in range(5):
            rebels.request("log", connection=idle.enter_context(closing(rebels.connect())))
        with pytest.raises(ConnectionError):
            rebels.request("log")
        shared.view.desk.play(Edit(unit=1, field="armor.rear", text="1"))
        assert shared.view.bar.saved.text() == "Saved"


def test_the_window_gets_a_turn_between_any_two_pieces_of_a_phones_work(shared, join, aside, monkeypatch):
    table, order = shared.window.phones.sharing.table, []
    link, log = join(shared, "Spectator").link.geturl(), table.log

    def slow_log(*arguments):
        order.append("phone")
        QTimer.singleShot(0, lambda: order.append("window"))
        time.sleep(0.03)
        return log(*arguments)

    monkeypatch.setattr(table, "log", slow_log)
    with ThreadPoolExecutor(8) as flood:
        assert aside(lambda: list(flood.map(lambda _: Client(link).request("log").status, range(8)))) == [200] * 8
    assert order[:15] == (["phone", "window"] * 8)[:15]
