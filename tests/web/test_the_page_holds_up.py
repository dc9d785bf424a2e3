"""The page in Chromium, through reloads, the browser's Back, failed requests and its own faults."""

import re

import pytest
from handset import NARROWEST, SIDEWAYS, chromium
from reading import worded
from script_on_phones import about_to_roll, aim_the_first_attack, dice_so_far

from recordsheet.files.battle.file import read_battle

pytestmark = [pytest.mark.slow, pytest.mark.skipif(not chromium(), reason="Chromium is not installed")]


def slots(phone):
    phone.page.locator(".slot").first.wait_for()
    return phone.page.locator(".slot").all_inner_texts()


def test_a_reload_keeps_the_dice_that_were_tapped(table):
    laptop, un = about_to_roll(table)
    un.tap("5", "d10")
    un.page.reload()
    assert slots(un) == ["5", ""]
    un.tap("3", "d10")
    un.throw(4, 6, 5)
    un.tap("20", "The tens")
    un.page.reload()
    assert slots(un) == ["2_"]
    un.tap("3", "The units")
    assert list(dice_so_far(laptop).values.values()) == [5, 3, 4, 6, 5, 23]


@pytest.mark.parametrize("arrives", [True, False])
def test_a_command_that_was_waiting_at_a_reload_counts_once(table, arrives):
    laptop, join = table("example-combat")
    rebels = join("Rebels")
    rebels.tap("Move", "What to do")
    rebels.settle()
    with rebels.losing_commands(after_they_arrive=arrives):
        rebels.page.locator(".go .primary").tap()
        assert rebels.sees("cut off")
        rebels.page.goto("about:blank")
    rebels.page.go_back()
    for _ in range(2):
        rebels.until(lambda view: view and view["overview"]["revision"])
        assert rebels.page.locator(".notice").count() == 0
        rebels.page.reload()
    assert [worded(entry).text for entry in read_battle(laptop.path)] == ["Mason #1 stays where it is."]


def test_a_press_that_waited_behind_a_choice_outlasts_a_reload_and_plays_that_choice(table):
    laptop, join = table("example-combat")
    un = join("UN")
    aim_the_first_attack(un)
    un.settle()
    un.page.route("**/command", lambda _: None, times=1)
    un.type("Range", "7")
    un.page.get_by_role("button", name="My dice").tap()
    un.page.reload()
    assert un.sees("Roll 2d10 to hit")
    assert [each.action["range"] for each in read_battle(laptop.path).bookmark.pending] == [7]


def test_back_moves_within_the_page_and_never_leaves_it(table):
    _, un = about_to_roll(table)
    link = un.page.url
    un.tap("5", "d10")
    un.tap("Units")
    un.tap_unit("Bison")
    un.tap("Log")
    un.page.reload()
    assert un.sees("Briefing")
    un.page.go_back()
    assert un.sees("Its figures as a list")
    un.page.go_back()
    un.page.locator(".roster").first.wait_for()
    un.page.go_back()
    for _ in range(3):
        un.page.evaluate("new Promise((done) => (onpopstate = ({ state }) => state.screen && done(), history.back()))")
        assert (un.page.url, slots(un)) == (link, ["5", ""])
    un.page.go_forward()
    un.page.locator(".roster").first.wait_for()


@pytest.mark.parametrize("size", [NARROWEST, SIDEWAYS])
def test_notices_cover_nothing(table, size):
    _, join = table("example-combat")
    rebels, un = join("Rebels", size), join("UN")
    rebels.type("Range", "17")
    aim_the_first_attack(un)
    un.tap("My dice")
    for faces in ([5, 3], [4, 6, 5], [23], [7]):
        un.throw(*faces)
    rebels.until(lambda _: rebels.question)
    rebels.page.evaluate("import('./page/link.js').then(({ send }) => send({ do: 'cancel', pending: 77 }))")
    assert rebels.sees("Dismiss") and rebels.sees("The Sabot bin is hit")
    is_in_view = """(field) => {
        const { x, y, width, height } = field.getBoundingClientRect();
        return field === document.elementFromPoint(x + width / 2, y + height / 2);
    }"""
    assert rebels.page.get_by_role("textbox", name="Range").evaluate(is_in_view)
    covered = """() => [...document.querySelectorAll("button, input, select")].filter((each) => {
        if (!each.checkVisibility()) return false;
        each.scrollIntoView({ block: "center" });
        const { x, y, width, height } = each.getBoundingClientRect();
        return document.elementFromPoint(x + width / 2, y + height / 2).closest(".notice") !== each.closest(".notice");
    }).map((each) => each.outerHTML)"""
    assert rebels.page.evaluate(covered) == []
    main, notices = (rebels.page.locator(name).bounding_box() for name in ("main", ".notices"))
    assert main["y"] + main["height"] <= notices["y"] + 0.5


def test_pictures_that_failed_to_load_are_tried_again(table):
    _, join = table("example-combat")
    un = join("UN")
    un.tap("Units")
    un.page.route("**/sheet.svg?*", lambda route: route.abort(), times=3)
    un.tap_unit("Bison")
    un.page.wait_for_function("() => document.querySelector('img.sheet')?.naturalWidth > 0")


def test_a_page_that_cannot_be_drawn_says_so_has_not_joined_and_recovers(table):
    _, join = table("example-combat")
    rebels, un = join("Rebels"), join("UN")

    def phones_of_the_un(view):
        return view["overview"]["sides"][1].get("phones")

    rebels.until(lambda view: phones_of_the_un(view) == 1)
    un.page.evaluate(
        """() => { Object.defineProperty(document, "title", { configurable: true, set() { throw Error("x"); } }); }"""
    )
    rebels.tap("Move", "What to do")
    rebels.go()
    assert un.sees("This screen cannot be shown")
    rebels.until(lambda view: phones_of_the_un(view) is None)
    un.page.evaluate("delete document.title")
    rebels.until(lambda view: phones_of_the_un(view) == 1)
    un.tap("Fire", "What to do")
    assert un.view["form"]["title"] == "Fire"
    assert {error.message for error in un.errors} == {"x"}
    un.errors.clear()


def test_a_browser_that_is_too_old_is_told_so(table):
    _, join = table("example-combat")
    un, scripts = join("UN"), []
    un.page.add_init_script("delete AbortSignal.prototype.reason")
    un.page.on("response", lambda response: response.url.endswith(".js") and scripts.append(response))
    un.page.reload()
    assert "needs iOS 15.4" in un.text and "Joining" not in un.text
    (script,) = scripts
    assert not re.search(r"=>|`|\?[.?]|\.\.\.|\b(const|let|import|class)\b", script.text())


def test_a_wrong_link_gets_a_readable_page_that_tells_nothing(table):
    laptop, join = table("example-combat")
    un = join("UN", NARROWEST)
    assert un.page.goto(laptop.links["UN"].rstrip("/") + "x/").status == 404
    words = "Recordsheet This link opens no battle. Scan the code on the laptop again."
    assert un.page.locator("body").inner_text().split() == words.split()
    assert un.page.evaluate("innerWidth") == NARROWEST[0]
    assert un.page.evaluate("parseFloat(getComputedStyle(document.querySelector('p')).fontSize)") > 16


def test_the_title_outlasts_a_restart(table):
    laptop, un = about_to_roll(table)
    title = un.page.title()
    laptop.kill()
    table(laptop.path, "--address", "laptop.test")
    un.page.reload()
    assert un.sees("joined")
    assert un.page.title() == title
