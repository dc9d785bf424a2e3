"""Switches sharing on and off in the real window."""

import json
import os
import socket
import subprocess
import sys
import threading
from contextlib import contextmanager
from http.client import HTTPConnection

import pytest
import segno
import wakepy
from laptop import Laptop
from phone_client import Client
from processes import python_path
from PySide6.QtWidgets import QApplication, QLabel

from recordsheet.engine.actions.edits import RenameSide
from recordsheet.play.desks.roles import SPECTATOR, Role
from recordsheet.text.errors import Refusal
from recordsheet.ui.phones import sharing
from recordsheet.ui.phones.addresses import Address, ranked
from recordsheet.ui.phones.codes import code_for
from recordsheet.web.server import limits

WIFI, CABLE = Address("192.168.1.20", "wlan0", is_wifi=True), Address("10.0.0.7", "Ethernet")
LOOPBACK = Address("127.0.0.1", "lo")


@pytest.fixture(autouse=True)
def networks(monkeypatch):
    found = [WIFI, CABLE, LOOPBACK]
    monkeypatch.setattr(sharing, "own_addresses", lambda: found)
    monkeypatch.setattr(sharing, "USUAL_PORT", 0)
    return found


def links_of(player):
    return {role.name: link for role, link in player.window.phones.sharing.links().items()}


def squares(image):
    """Read a code back from its picture, however large that is."""
    side = code_for("x" * 49).width()
    step = image.width() / side
    return [
        [image.pixelColor(int((x + 0.5) * step), int((y + 0.5) * step)).red() < 128 for x in range(side)]
        for y in range(side)
    ]


@pytest.mark.slow
def test_sharing_is_off_and_the_server_not_even_loaded_until_it_is_switched_on(home):
    program = """
import sys
from PySide6.QtWidgets import QApplication
from recordsheet.ui.shell.window import Window
app = QApplication([])
window = Window("example-combat")
print(window.phones.sharing, "aiohttp" in sys.modules, "segno" in sys.modules)
"""
    said = subprocess.check_output(
        [sys.executable, "-c", program], text=True, env=os.environ | {"PYTHONPATH": python_path()}
    )
    assert said.split() == ["None", "False", "False"]


def test_phones_shows_a_code_and_a_link_for_each_role_and_who_has_joined(player, join, qtbot, monkeypatch):
    player.click("Phones")
    links = links_of(player)
    assert list(links) == ["Rebels", "UN", "Referee", "Spectator"]
    assert not any(label.accessibleName() == "Code for Referee" for label in player.top.findChildren(QLabel))
    player.click("Show the referee's code")
    for name, link in links.items():
        assert link.startswith("http://192.168.1.20:")
        expected = [list(map(bool, row)) for row in segno.make_qr(link, error="L").matrix_iter(border=4)]
        assert squares(player.find(f"Code for {name}").pixmap().toImage()) == expected
        player.click(f"Copy the link for {name}")
        assert QApplication.clipboard().text() == link
    monkeypatch.setattr(limits, "SILENT_SECONDS", 3_600)
    un, rebels = join(player, "UN"), join(player, "Rebels")
    qtbot.waitUntil(lambda: player.view.bar._phones.text() == "Phones: 2", timeout=60_000)
    assert player.sees("1 phone joined")
    assert [side["phones"] for side in rebels.look()["overview"]["sides"]] == [1, 1]
    monkeypatch.setattr(limits, "SILENT_SECONDS", 0)
    qtbot.waitUntil(lambda: player.sees("Asleep, or out of reach"), timeout=60_000)
    player.click("Stop sharing")
    assert player.find("Phones")
    with pytest.raises(ConnectionError):
        un.look()


def test_addresses_are_ranked_with_vpns_and_containers_last():
    others = [
        Address("172.17.0.1", "docker0"),
        Address("10.8.0.2", "Work VPN"),
        Address("100.64.0.9", "utun3", is_virtual=True),
        Address("172.29.0.1", "vEthernet (WSL)"),
    ]
    unplugged = Address("169.254.3.4", "eth1")
    order = ranked([LOOPBACK, *others, unplugged, CABLE, WIFI])
    assert (order[:3], set(order[3:-1]), order[-1]) == ([WIFI, CABLE, unplugged], set(others), LOOPBACK)


def test_the_player_can_choose_another_address_and_it_is_remembered(player, networks):
    player.click("Phones")
    networks.append(Address("172.20.10.2", "Hotspot"))
    player.click("Look again")
    player.choose("Address", "172.20.10.2 (Hotspot)")
    chosen = links_of(player)
    assert chosen["UN"].startswith("http://172.20.10.2:")
    player.click("Stop sharing")
    assert player.window.phones.start().links()[Role("side", "UN")] == chosen["UN"]
    player.window.phones.stop()
    networks.pop()
    assert player.window.phones.start().address == WIFI.number


def test_a_locked_phone_is_asleep_on_the_laptop_and_to_the_others_even_under_a_new_name(
    shared, join, qtbot, monkeypatch
):
    sharing, button = shared.window.phones.sharing, shared.view.bar._phones

    def phones_of_each_side():
        view = json.loads(sharing.table.view((SPECTATOR, "watching")))
        return {side["name"]: side["phones"] for side in view["overview"]["sides"]}

    rebels = join(shared, "Rebels")
    monkeypatch.setattr(limits, "SILENT_SECONDS", 0)
    qtbot.waitUntil(lambda: button.text() == "Phones: 1 asleep", timeout=60_000)
    assert phones_of_each_side() == {"Rebels": 0, "UN": None}
    shared.view.desk.play(RenameSide(side="Rebels", name="Miners"))
    qtbot.waitUntil(lambda: phones_of_each_side() == {"Miners": 0, "UN": None}, timeout=60_000)
    monkeypatch.setattr(limits, "SILENT_SECONDS", 3_600)
    rebels.look()
    qtbot.waitUntil(lambda: button.text() == "Phones: 1", timeout=60_000)
    sharing.renew()
    qtbot.waitUntil(lambda: button.text() == "Phones: 0", timeout=60_000)


def test_the_laptop_stays_awake_for_as_long_as_it_shares(player, qtbot):
    qtbot.waitUntil(lambda: not wakepy.modecount(), timeout=60_000)
    player.window.phones.start()
    qtbot.waitUntil(lambda: [mode.active for mode in wakepy.global_modes()] == [True], timeout=60_000)
    player.window.phones.stop()
    qtbot.waitUntil(lambda: not wakepy.modecount(), timeout=60_000)


def test_a_laptop_that_cannot_be_kept_awake_says_so_and_shares(player, join, qtbot, monkeypatch):
    monkeypatch.delenv("WAKEPY_FAKE_SUCCESS")
    monkeypatch.setenv("WAKEPY_FORCE_FAILURE", "1")
    player.click("Phones")
    qtbot.waitUntil(lambda: player.sees("cannot keep this laptop awake"), timeout=60_000)
    assert join(player, "UN").view["overview"]["role"] == "UN"
    player.click("Close")


def test_sharing_starts_and_stops_while_the_system_is_yet_to_answer_about_sleep(player, join, monkeypatch):
    answered = threading.Event()

    @contextmanager
    def slow_to_fail(**_):
        answered.wait()
        raise OSError("no answer")
        yield

    monkeypatch.setattr(wakepy.keep, "presenting", slow_to_fail)
    player.window.phones.start()
    assert join(player, "UN").view["overview"]["role"] == "UN"
    player.window.phones.stop()
    answered.set()


@pytest.mark.parametrize("before", [[], [Address("172.17.0.1", "docker0")], [CABLE]])
@pytest.mark.parametrize("was_chosen", [False, True])
def test_look_again_moves_the_codes_off_an_address_that_is_no_good(player, networks, before, was_chosen):
    networks[:] = [*before, LOOPBACK]
    player.click("Phones")
    if was_chosen:
        player.window.phones.sharing.choose_address(networks[0].number)
    networks[:] = [WIFI, *([] if was_chosen else before), LOOPBACK]
    player.click("Look again")
    player.click("Copy the link for UN")
    assert QApplication.clipboard().text().startswith("http://192.168.1.20:")
    assert not player.sees("on no network")
    player.click("Close")


def test_look_again_keeps_a_chosen_address_that_the_laptop_still_has(player):
    player.click("Phones")
    player.choose("Address", "10.0.0.7 (Ethernet)")
    player.click("Look again")
    assert links_of(player)["UN"].startswith("http://10.0.0.7:")
    player.click("Close")


def test_on_an_iphones_hotspot_the_links_have_the_lasting_ipv6_address(player, networks, join):
    numbers = ["192.0.0.2", "fe80::1c2", "::1", "2001:db8::7"]
    temporary = Address("2001:db8::5", "en0", is_temporary=True)
    networks[:] = ranked([LOOPBACK, temporary, *(Address(number, "en0") for number in numbers)])
    assert [address.number for address in networks] == ["2001:db8::7", "2001:db8::5", "127.0.0.1"]
    assert ranked([*networks, CABLE])[0] == CABLE
    player.window.phones.start()
    assert links_of(player)["UN"].startswith("http://[2001:db8::7]:")
    assert join(player, "UN").view["overview"]["role"] == "UN"


@pytest.mark.skipif(not socket.has_dualstack_ipv6(), reason="this computer has no IPv6")
@pytest.mark.parametrize(
    ("bound", "reached", "name"), [("::1", "::1", "[::1]"), ("::ffff:127.0.0.1", "127.0.0.1", "127.0.0.1")]
)
def test_the_laptop_answers_at_either_kind_of_address(player, join, monkeypatch, bound, reached, name):
    listen = socket.create_server

    def on_loopback_alone(place, **options):
        assert (place[0], options) == ("", {"family": socket.AF_INET6, "dualstack_ipv6": True})
        return listen((bound, place[1]), **options)

    monkeypatch.setattr(sharing, "EVERY_ADDRESS", "")
    monkeypatch.setattr(socket, "create_server", on_loopback_alone)
    monkeypatch.setattr(Client, "connect", lambda self: HTTPConnection(reached, self.link.port, timeout=60))
    player.window.phones.start()
    un = join(player, "UN")
    host = f"{name}:{un.link.port}"

    def status(host, origin):
        message = un.message({"do": "show", "form": "fire"})
        return un.request("command", message, {"Host": host, "Origin": f"http://{origin}"}).status

    assert [status(host, host), status(host, "[2001:db8::9]"), status("[2001:db8::9]", "[2001:db8::9]")] == [
        200,
        403,
        421,
    ]


def test_the_advice_can_be_asked_for_when_only_one_phone_cannot_join(shared, join):
    join(shared, "UN")
    shared.menu("Battle", "Phones…")
    shared.click("A phone cannot join?")
    assert shared.sees("turn mobile data off") and shared.sees("An iPhone's hotspot")
    shared.click("A phone cannot join?")
    assert not shared.sees("mobile data")
    shared.click("Close")


def test_if_nobody_joins_in_thirty_seconds_it_says_what_to_try(player):
    player.click("Phones")
    patience = player.window.phones.sharing.patience
    assert (patience.isActive(), patience.interval(), player.sees("hotspot")) == (True, 30_000, False)
    patience.timeout.emit()
    assert player.sees("one phone's hotspot")
    player.click("Close")
    assert player.sees("one phone's hotspot")


def test_a_laptop_on_no_network_says_so(player, networks):
    del networks[:2]
    player.click("Phones")
    assert player.sees("This laptop is on no network")
    player.type("\n")
    assert not player.dialogs()


def test_the_links_last_through_closing_saving_elsewhere_and_renaming_a_side(player, start, join, tmp_path):
    player.window.phones.start()
    before, rebels = links_of(player), join(player, "Rebels")
    player.view.desk.play(RenameSide(side="Rebels", name="Miners"))
    assert rebels.look()["overview"]["role"] == "Miners"
    player.live.save_as(tmp_path / "moved.battle")
    player.close_window()
    again = start(tmp_path / "moved.battle")
    assert again.window.phones.sharing is None
    again.window.phones.start()
    assert list(links_of(again).values()) == list(before.values())


def test_after_the_laptop_dies_the_phones_play_on_without_joining_again(home, start, aside):
    laptop = Laptop(home, "example-combat", "--address", "127.0.0.1", "--port", "0")
    un = Client(laptop.links["UN"], aside)
    un.look()
    un.aim("Prescott B", "Mason #2")
    assert not any([un.go(), un.answer(5, 3)])
    laptop.kill()
    player = start(laptop.path)
    assert links_of(player) == laptop.links
    assert player.sees("so they can play on")
    assert not un.answer(1, 1, 1)
    assert player.history[-1].answers.values["hit:1"] == 5


def test_a_copy_of_a_shared_battle_is_not_shared(shared, start):
    second = start(shared.path)
    second.click("Open a copy")
    assert second.live.keeper.title.endswith("copy")
    assert second.window.phones.sharing is None


def test_a_port_that_another_program_has_taken_is_given_up_unless_it_was_asked_for(player):
    phones = player.window.phones
    port = int(phones.start().links()[SPECTATOR].split(":")[2].split("/")[0])
    phones.stop()
    with socket.create_server(("127.0.0.1", port)):
        with pytest.raises(Refusal, match=f"cannot listen at port {port} of 127.0.0.1"):
            phones.start("127.0.0.1", port)
        assert f":{port}/" not in phones.start().links()[SPECTATOR]
    assert player.sees("the links have changed")


@pytest.mark.parametrize(
    ("address", "port", "words"),
    [("a b/c", 0, "not an address"), ("fe80::1%lo", 0, "not an address"), ("127.0.0.1", 70_000, "no port 70000")],
)
def test_a_wrong_address_or_port_is_refused(player, address, port, words):
    with pytest.raises(Refusal, match=words):
        player.window.phones.start(address, port)


def test_the_flags_for_sharing_need_phones(cli):
    said = cli("pisky", "--port", "8000")
    assert (said.status, said.err) == (2, "recordsheet: --address and --port are for sharing, so they need --phones.\n")


def test_damaged_links_stop_neither_the_start_nor_sharing(player, start, home):
    player.window.phones.start()
    before = links_of(player)
    player.close_window()
    next((home / "phones").iterdir()).write_bytes(b'{"referee": "", "is_on": true}')
    again = start(player.path)
    assert again.window.phones.sharing is None
    again.window.phones.start()
    assert not set(links_of(again).values()) & set(before.values())


def test_opening_another_battle_ends_the_sharing_and_a_change_of_text_size_does_not(shared, join):
    rebels = join(shared, "Rebels")
    shared.menu("View", "Text size", "115%")
    assert rebels.look()["overview"]["role"] == "Rebels"
    shared.menu("File", "Examples", "Ultracombat example")
    with pytest.raises(ConnectionError):
        rebels.look()


def test_the_window_and_the_table_display_show_a_phones_shot_and_the_laptop_can_answer_it(shared, join):
    shared.click("Phones: 0")
    shared.click("Spectators' code on the table display")
    assert not shared.dialogs()
    display, un = shared.window.tools.display, join(shared, "UN")
    assert display.code == code_for(links_of(shared)["Spectator"])
    un.aim("Prescott B", "Mason #2")
    assert not any([un.go(), un.answer(5, 3)])
    assert shared.sees("Prescott B fires at Mason #2's front. UN: Roll for damage")
    assert "Prescott B fires at Mason #2's front" in display.accessibleDescription()
    assert "Target" not in display.accessibleDescription()
    shared.click("Answer here")
    shared.type("111\n")
    assert un.look()["overview"]["latest"]["entry"] == 1
    assert shared.view.log.entries.index(0, 0).data().endswith("by UN (phone)")
    shared.menu("View", "Table display", "Show the spectators' code")
    assert display.code is None


def test_a_phones_entry_leaves_alone_what_is_being_typed_on_the_laptop(shared, join):
    rebels = join(shared, "Rebels")
    shared.click_box("armor.front")
    shared.type("12")
    rebels.aim("Wallace", "Bison", "1")
    assert not any([rebels.go(), rebels.answer(1, 1)])
    shared.type("3\n")
    assert [entry.by for entry in shared.history] == ["Rebels (phone)", "referee"]
    assert shared.unit("Mason #1").armor("front") == 123
