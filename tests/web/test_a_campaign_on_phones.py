import json
from functools import partial

import pytest
from clubs import barge_club, begun, club, fought, holed, timed_out
from organising import call_time, campaign_of, fight, league, member, points, show_force
from phone_client import Client
from PySide6.QtWidgets import QLabel, QListWidget

from recordsheet.campaign.live import LiveCampaign
from recordsheet.files.library.library import BUILT_IN
from recordsheet.games import game_keys
from recordsheet.play.desks.roles import Role
from recordsheet.ui.phones import sharing
from recordsheet.ui.phones.campaign import CampaignPhonesDialog
from recordsheet.ui.phones.campaign_button import PhonesButton

pytestmark = pytest.mark.slow


@pytest.fixture
def share(qtbot, monkeypatch):
    """Shares a campaign, and gives its button."""
    monkeypatch.setattr(sharing, "USUAL_PORT", 0)
    monkeypatch.setattr(sharing, "own_addresses", list)
    buttons = []

    def start(live):
        buttons.append(PhonesButton(live, BUILT_IN))
        buttons[-1].start()
        return buttons[-1]

    yield start
    for button in buttons:
        button.stop()


def link_of(button, name):
    return next(link for role, link in button.sharing.links().items() if button.sharing.name_of(role) == name)


@pytest.fixture
def phone(aside):
    def join(button, name):
        client = Client(link_of(button, name), aside)
        client.look()
        return client

    return join


def recruits(phone):
    return json.loads(phone.request("recruits").text)


def buying(offer):
    return {"do": "buy", "offer": offer["key"], "cost": offer["cost"], "warning": offer["warning"]}


def offers_in(view):
    units = view["force"]["units"]
    advances = [offer for unit in units for learner in unit["learners"] for offer in learner["advances"]]
    return [*(job for unit in units for job in unit["jobs"]), *advances, *view["force"]["salvage"]]


@pytest.mark.parametrize("game", game_keys())
def test_all_that_is_offered_can_be_bought_at_its_price_and_undone(game, share, phone):
    live, (ann, bob, *_) = club(game)
    live.take_in([fought(begun(live, ann, bob), steps=60)])
    button = share(live)
    for name, player in (("Ann", ann), ("Bob", bob)):
        own = phone(button, name)
        before = own.view["force"]
        for offer in {each["key"].split()[0]: each for each in [*offers_in(own.view), *recruits(own)]}.values():
            funds = live.campaign.player(player).funds
            assert own.send(**buying(offer)) == ""
            assert funds - live.campaign.player(player).funds == (
                0 if "experience" in offer["price"] else offer["cost"]
            )
            assert own.view["force"] != before
            assert own.send(do="refund", entry=own.view["force"]["last_purchase"]["entry"]) == ""
            assert own.view["force"] == before
        for unit in before["units"]:
            assert {own.request(path, unit=unit["id"]).status for path in ("sheet", "sheet.svg", "figure.svg")} == {200}
        assert "<svg" in own.request("plot.svg").text


def test_a_winner_salvages_every_wreck_of_a_game_file_at_once(share, phone, tmp_path):
    live, (ann, bob, *_) = barge_club(tmp_path)
    live.take_in([timed_out(holed(begun(live, ann, bob), Bob_1=6, Bob_2=6))])
    button, funds = share(live), live.campaign.player(ann).funds
    winner = phone(button, "Ann")
    together, *each = winner.view["force"]["salvage"]
    assert "no longer on offer" in phone(button, "Bob").send(**buying(together))
    assert (len(each), winner.send(**buying(together)), winner.view["force"]["salvage"]) == (2, "", [])
    assert live.campaign.player(ann).funds == funds - sum(wreck["cost"] for wreck in each) > funds
    assert winner.send(do="refund", entry=winner.view["force"]["last_purchase"]["entry"]) == ""
    assert (live.campaign.player(ann).funds, winner.view["force"]["salvage"]) == (funds, [together, *each])
    assert winner.request("sheet.svg", unit=1).status == 200


def test_a_repeated_command_counts_once_even_after_a_restart(share, phone, aside):
    live, (ann, *_) = club()
    button, units = share(live), len(live.campaign.player(ann).units)
    live.grant(ann, 1_000_000)
    own = phone(button, "Ann")
    message = own.message(buying(recruits(own)[0]))
    assert [own.take(own.request("command", message)) for _ in range(2)] == ["", ""]
    button.stop()
    live.keeper.close()
    again = LiveCampaign.open(live.keeper.path)
    assert link_of(share(again), "Ann") == own.link.geturl()
    assert own.take(own.request("command", message)) == ""
    assert len(again.campaign.player(ann).units) == units + 1


def test_nothing_is_bought_on_terms_that_the_phone_did_not_show(share, phone):
    live, (ann, *_) = club()
    button = share(live)
    one, other = phone(button, "Ann"), phone(button, "Ann")
    live.grant(ann, recruits(one)[0]["cost"])
    offer = recruits(one)[0]
    assert (offer["warning"], one.send(**buying(offer))) == ("", "")
    assert "has just changed, so nothing was spent" in other.send(**buying(offer))
    warned = recruits(other)[0]
    assert warned["warning"] == f"This leaves Ann overspent by {offer['cost']:,}."
    assert other.send(**buying(warned)) == ""
    assert live.campaign.player(ann).funds == -offer["cost"]


def test_a_player_undoes_his_own_purchase_and_nobody_elses(share, phone):
    live, (ann, bob, *_) = club()
    button = share(live)
    first, second, watcher = (phone(button, name) for name in ("Ann", "Bob", "Spectators"))
    for each in (first, second):
        each.send(**buying(recruits(each)[0]))
    anns, bobs = (each.view["force"]["last_purchase"]["entry"] for each in (first, second))
    assert "no longer your last purchase" in first.send(do="refund", entry=bobs)
    assert watcher.send(do="refund", entry=bobs) == "A spectator only watches."
    assert first.send(do="refund", entry=anns) == ""
    assert (live.campaign.player(ann).funds, live.campaign.player(bob).funds < 0) == (0, True)
    begun(live, ann, bob)
    assert second.look()["force"]["last_purchase"] is None
    assert "has yet to be brought in" in second.view["force"]["warnings"][0]


def test_a_hidden_reserve_is_for_its_own_player_alone(share, phone):
    live, (ann, bob, *_) = club()
    for _ in range(2):
        live.take_in([timed_out(begun(live, ann, bob))])
    force = live.campaign.force_of(ann)
    secret = next(iter(force.units.values()))
    live.edit_force(ann, force.with_unit(secret.but(name="Nightjar").hiding()))
    button = share(live)
    own = phone(button, "Ann")
    advance = own.view["force"]["units"][0]["learners"][0]["advances"][0]
    assert own.send(**buying(advance)) == ""
    assert "Nightjar" in own.view["force"]["last_purchase"]["text"]
    for other in (phone(button, "Bob"), phone(button, "Spectators")):
        fetched = [other.request(path, unit=secret.id).text for path in ("sheet", "sheet.svg", "recruits")]
        assert "Nightjar" not in json.dumps([other.view, fetched])
        assert other.view["league"]["veterans"]
        assert other.send(**buying(advance)) != ""


def test_links_follow_the_players(share, phone):
    live, (ann, *_) = club()
    button = share(live)
    own = phone(button, "Ann")
    live.rename(ann, "Spectator", "Lancers")
    assert (own.look()["role"], own.view["force"]["title"]) == ("Spectator", "Lancers")
    live.join("Eve")
    late = phone(button, "Eve")
    live.undo()
    assert late.request("view", device=late.device).text.startswith("This link opens no campaign.")
    live.redo()
    assert late.look()["role"] == "Eve"


def test_the_dialog_shows_one_code_at_a_time(share, phone, qtbot):
    button = share(club()[0])
    qtbot.addWidget(button)
    button.click()
    dialog = button.findChild(CampaignPhonesDialog)

    def codes():
        return [each.accessibleName() for each in dialog.findChildren(QLabel) if each.isVisible() and each.pixmap()]

    players = dialog.findChild(QListWidget)
    qtbot.waitUntil(lambda: codes() == ["Code for Spectators"])
    players.setCurrentRow(2)
    phone(button, "Bob")
    qtbot.waitUntil(lambda: codes() == ["Code for Bob"] and players.item(2).text() == "Bob · joined")
    assert button.text() == "Phones: 1"
    dialog.reject()


def test_two_phones_and_the_laptop_at_once_in_a_browser(player, aside, monkeypatch):
    from handset import Handset, launch
    from playwright.sync_api import sync_playwright

    monkeypatch.setattr(sharing, "USUAL_PORT", 0)
    league(player).click("Pair round 1")
    fight(player)
    show_force(player, "Bob")
    player.click("Phones…")
    player.click("Close")
    button, live = player.window.campaigns.organiser.phones, player.window.campaigns.organiser.live
    ann, bob = (member(player, name).id for name in ("Ann", "Bob"))
    button.sharing.choose_address("laptop.test")
    links, on_the_laptop = [link_of(button, name) for name in ("Ann", "Bob")], button.sharing._posted.emit
    units = [len(live.campaign.player(each).units) for each in (ann, bob)]

    def evening():
        with sync_playwright() as playwright:
            browser = launch(playwright)
            first, second = (Handset(browser, link, (360, 740)) for link in links)
            for each in (first, second):
                each.tap("Recruit")
                each.tap_on(each.page.get_by_role("button", name="Mason"))
                assert each.sees("overspent by")
            on_the_laptop(partial(live.grant, ann, 100_000))
            first.page.locator(".offers .caution").wait_for(state="detached")
            first.tap_on(first.page.locator(".offers .primary"))
            second.tap("Recruit anyway")
            assert first.sees("Ann recruits Mason.") and second.sees("Bob recruits Mason.")
            first.tap("Undo")
            second.tap("Standings")
            on_the_laptop(live.pair_round)
            assert second.sees("Round 2")
            second.page.go_back()
            assert second.sees("Mason")
            for each in (first, second):
                assert each.page.evaluate("document.querySelector('main').scrollWidth") == 360
                each.close()

    aside(evening)
    assert [len(live.campaign.player(each).units) for each in (ann, bob)] == [units[0], units[1] + 1]
    assert player.sees(f"{member(player, 'Bob').funds:,}".lstrip("-"))
    assert button.text() == "Phones: 2"


def test_a_battle_and_its_campaign_are_shared_at_once(player, aside, monkeypatch):
    monkeypatch.setattr(sharing, "USUAL_PORT", 0)
    monkeypatch.setattr(sharing, "own_addresses", list)
    league(player, ["Ann", "Bob"]).click("Next battle…")
    player.click("Play it here")
    button, ann = player.window.campaigns.organiser.phones, member(player, "Ann")
    button.start()
    table = player.window.phones.start()
    shopper = Client(button.sharing.links()[Role("side", ann.id)], aside)
    gunner = Client(table.links()[Role("side", ann.force)], aside)
    for phone in (shopper, gunner):
        phone.look()
    assert shopper.link.port != gunner.link.port

    sides = player.battle.sides()
    gunner.aim(*(next(unit.name for unit in player.battle.units.values() if unit.side == side) for side in sides))
    assert gunner.go() == ""
    offer = shopper.view["force"]["units"][0]["learners"][0]["advances"][0]
    assert shopper.send(do="buy", offer=offer["key"], cost=offer["cost"], warning=offer["warning"]) == ""
    assert gunner.answer(2, 2) == "" and len(player.history) == 1
    assert not any(unit.service.advances for unit in player.battle.units.values())

    call_time(player.live)
    player.settle()
    player.click("Bring into the campaign")
    veteran = next(iter(member(player, "Ann").units.values()))
    assert (len(veteran.service.battles), len(veteran.service.advances)) == (1, 1)
    assert points(player) == {"Ann": 1, "Bob": 1} and not campaign_of(player).snags
    before = shopper.view
    shopper.look()
    assert shopper.view["force"] != before["force"]
