"""Plays from Chromium, as phones, with the real program in a process of its own."""

import re

import pytest
from handset import NARROWEST, SIDEWAYS, TABLET, UPRIGHT, chromium
from reading import worded
from script_on_phones import about_to_roll, aim_the_first_attack, dice_so_far, play_on_phones, scripted

from recordsheet import games
from recordsheet.files.battle.file import read_battle

SEED = 12
"""With this seed, the app's dice for the first attack hit three things that may explode."""

pytestmark = [pytest.mark.slow, pytest.mark.skipif(not chromium(), reason="Chromium is not installed")]

# It gives each thing that a player would trip over on the screen as it stands.
FLAWS = """() => {
    const flaws = [], main = document.querySelector("main");
    if (main.scrollWidth > main.clientWidth || document.body.scrollWidth > innerWidth) flaws.push("it is too wide");
    for (const each of document.querySelectorAll("button, input, select, summary")) {
        const { width, height } = each.getBoundingClientRect();
        if (!each.checkVisibility()) continue;
        if (Math.min(width, height) < 43.9) flaws.push(`${each.outerHTML} is ${width} by ${height}`);
        if (!(each.ariaLabel || each.innerText || each.labels?.[0]?.innerText)) flaws.push(each.outerHTML);
    }
    const rgb = (colour) => {
        const pen = new OffscreenCanvas(1, 1).getContext("2d");
        pen.fillStyle = colour;
        pen.fillRect(0, 0, 1, 1);
        return [...pen.getImageData(0, 0, 1, 1).data];
    };
    const light = (colour) => {
        const linear = (part) => (part <= 10 ? part / 3294 : ((part / 255 + 0.055) / 1.055) ** 2.4);
        const [red, green, blue] = rgb(colour).map(linear);
        return 0.2126 * red + 0.7152 * green + 0.0722 * blue + 0.05;
    };
    const ground = (each) => {
        const colour = getComputedStyle(each).backgroundColor;
        return colour === "rgba(0, 0, 0, 0)" ? ground(each.parentElement) : colour;
    };
    const pairs = new Map();
    for (const each of document.querySelectorAll("#app *")) {
        if ([...each.childNodes].some((node) => node.data?.trim()) && each.checkVisibility()) {
            pairs.set(`${getComputedStyle(each).color}|${ground(each)}`, each.innerText);
        }
    }
    for (const [pair, text] of pairs) {
        const [ink, paper] = pair.split("|").map(light);
        if (Math.max(ink / paper, paper / ink) < 4.5) flaws.push(`${text} is too faint`);
    }
    return flaws;
}"""


def sentences(history):
    return [worded(entry).text for entry in history if entry.action["do"] != "phase"]


@pytest.mark.parametrize(("name", "sides"), [("example-combat", ("Rebels", "UN")), ("pisky", ("US", "Russia"))])
def test_each_example_played_from_two_phones_ends_as_its_script_does(table, name, sides):
    laptop, join = table(name)
    phones = {sides[0]: join(sides[0], SIDEWAYS), sides[1]: join(sides[1], NARROWEST, "dark")}
    assert not phones[sides[0]].page.evaluate("isSecureContext")

    def look():
        assert [phone.page.evaluate(FLAWS) for phone in phones.values()] == [[], []]
        for phone in phones.values():  # The laptop's advice on typing is of no use above a keypad.
            assert not re.search(
                r"\b(Type|Enter|spaces)\b", " ".join(phone.page.locator(".question").all_inner_texts())
            )

    play_on_phones(name, phones, look)
    played, script = read_battle(laptop.path), scripted(name)
    assert played.battle == script.battle
    assert sentences(played) == sentences(script)
    assert {entry.by for entry in played} == {f"{side} (phone)" for side in sides}


def test_the_third_game_plays_with_no_code_of_its_own(table, monkeypatch):
    monkeypatch.setitem(games.PACKAGES, "snowball", "snowball")
    laptop, join = table("snow-day")
    phones = {side: join(side) for side in ("Hill", "Pond")}
    play_on_phones("snow-day", phones)
    assert read_battle(laptop.path).battle == scripted("snow-day").battle
    pond = phones["Pond"]
    assert pond.sees("victory to Hill")
    pond.tap("Units")
    pond.tap_unit("Scarf")
    pond.page.get_by_text("Its figures as a list").tap()
    assert pond.sees("Hits: 2")


def test_the_first_attack_takes_thirteen_taps_with_real_dice(table):
    laptop, join = table("example-combat")
    rebels, un = join("Rebels"), join("UN")
    aim_the_first_attack(un)
    assert un.sees("To hit: 90%")
    un.tap("My dice")
    for faces in ([5, 3], [4, 6, 5], [23], [7]):
        un.throw(*faces)
    assert un.sees("Rebels: The Sabot bin is hit")
    rebels.throw(5)
    assert un.sees("Mason #2 loses its Sabot bin") and rebels.sees("Mason #2 loses its Sabot bin")
    assert read_battle(laptop.path)[0].text == scripted("example-combat")[9].text
    assert rebels.taps + un.taps == 13


def test_the_first_attack_takes_four_taps_with_the_apps_dice_and_one_for_each_roll_of_the_defenders(table):
    _, join = table("example-combat", seed=SEED)
    rebels, un = join("Rebels"), join("UN")
    aim_the_first_attack(un)
    un.tap("Roll for me")
    assert rebels.sees("is hit")
    for _ in range(3):
        rebels.tap("Roll for me")
    un.until(lambda view: view["overview"]["latest"])
    assert (un.taps, rebels.taps) == (4, 3)


@pytest.mark.parametrize(
    ("size", "scheme"), [(NARROWEST, "light"), (SIDEWAYS, "dark"), (UPRIGHT, "dark"), (TABLET, "light")]
)
def test_every_screen_fits_has_named_targets_of_44_pixels_and_can_be_read(table, size, scheme):
    _, join = table("example-combat")
    referee = join("Referee", size, scheme)

    def look(words):
        assert referee.sees(words)
        assert referee.page.evaluate(FLAWS) == []

    aim_the_first_attack(referee)
    look("To hit: 90%")
    referee.tap("My dice")
    for heading, faces in [("to hit", [5, 3]), ("for damage", [4, 6, 5]), ("the location", [23]), ("is hit", [5, 7])]:
        look(heading)
        referee.throw(*faces)
    look("loses its Sabot bin")
    referee.tap("Units")
    look("No Sabot")
    referee.tap_unit("Mason #2")
    referee.page.get_by_text("Mark this sheet").tap()
    look("front armor")
    assert referee.page.locator(".sheet").evaluate("async (picture) => (await picture.decode(), picture.height)") > 300
    referee.tap("Log")
    look("by the referee's phone")


def test_a_screen_reader_is_told_the_form_the_dice_and_the_result(table):
    _, join = table("example-combat")
    un = join("UN")
    aim_the_first_attack(un)
    told = un.page.locator("main").aria_snapshot()
    assert 'group "Firer"' in told
    assert 'button "Prescott B Speed 8" [pressed]' in told
    assert 'textbox "Range"' in told
    un.settle()
    un.page.get_by_role("button", name="My dice").press("Enter")
    un.until(lambda _: un.question)
    assert un.page.evaluate("document.activeElement.innerText") == "Roll 2d10 to hit"
    un.throw(1, 1)
    assert "Prescott B misses Mason #2" in un.page.locator("#app > [aria-live]").inner_text()


def test_an_update_leaves_the_focus_the_scroll_and_the_half_filled_form_alone(table):
    _, join = table("example-combat")
    rebels, un = join("Rebels", NARROWEST), join("UN")
    rebels.type("Range", "17")
    field = rebels.page.get_by_role("textbox", name="Range")
    field.press("ArrowLeft")
    where = """(field) => [field === document.activeElement, field.value, field.selectionStart,
        field.getBoundingClientRect().top, document.querySelector("main").scrollTop]"""
    rebels.until(lambda view: view["form"]["go"])
    field.evaluate("(field) => field.scrollIntoView({ block: 'center' })")
    before = field.evaluate(where)
    assert before[:3] == [True, "17", 1] and before[4] > 0
    aim_the_first_attack(un)
    un.tap("My dice")
    for faces in ([5, 3], [4, 6, 5], [23], [7]):
        un.throw(*faces)
    rebels.page.get_by_role("alert").get_by_text("The Sabot bin is hit").wait_for()
    assert field.evaluate(where) == before
    rebels.tap("Answer")
    rebels.throw(5)
    assert field.input_value() == "17"


def test_half_entered_dice_outlast_an_update_and_back_takes_one_away(table):
    laptop, join = table("example-combat")
    rebels, un = join("Rebels"), join("UN")
    aim_the_first_attack(un)
    un.tap("My dice")
    un.tap("9", "d10")
    un.tap("Back")
    un.tap("1", "d10")
    rebels.tap("Move", "What to do")
    rebels.go()
    un.until(lambda view: view["overview"]["revision"])
    un.tap("2", "d10")
    assert read_battle(laptop.path)[1].answers.values == {"hit:1": 1, "hit:2": 2}


def test_a_phone_that_is_cut_off_says_so_within_ten_seconds_and_edits_nothing(table):
    _, join = table("example-combat")
    un = join("UN")
    aim_the_first_attack(un)
    un.page.clock.install()
    held = []
    un.page.route("**/view?*", lambda route: held.append(route))  # The network swallows them, and says nothing.
    while not held:
        un.page.wait_for_timeout(50)
    un.page.clock.run_for(10_000)
    assert un.page.locator("header [role=status]").inner_text() == "cut off"
    assert un.page.get_by_role("button", name="My dice").is_disabled()
    un.page.unroute_all(behavior="ignoreErrors")
    assert un.sees("joined")
    un.tap("My dice")
    assert un.sees("Roll 2d10 to hit")


def test_a_command_whose_reply_is_lost_is_sent_again_and_counts_once(table):
    laptop, join = table("example-combat")
    rebels, sent = join("Rebels"), []
    rebels.tap("Move", "What to do")

    def lose_the_first_reply(route):
        sent.append(route.request.post_data_json["number"])
        if len(sent) > 1:
            route.continue_()
            return
        host = route.request.url.split("/")[2]
        route.fetch(
            url=route.request.url.replace("laptop.test", "127.0.0.1"), headers=route.request.headers | {"host": host}
        )
        route.abort()

    rebels.page.route("**/command", lose_the_first_reply)
    rebels.go()
    assert len(sent) == 2 and sent[0] == sent[1]
    assert [worded(entry).text for entry in read_battle(laptop.path)] == ["Mason #1 stays where it is."]


def test_a_phone_plays_on_after_the_laptop_is_killed_and_after_its_own_page_is_loaded_again(table):
    laptop, join = table("example-combat")
    un = join("UN")
    aim_the_first_attack(un)
    un.page.reload()
    assert un.sees("Prescott B fires at Mason #2")
    un.tap("My dice")
    un.throw(5, 3)
    laptop.kill()
    assert un.sees("cut off")
    again, _ = table(laptop.path, "--address", "laptop.test")
    assert again.links == laptop.links
    assert un.sees("joined")
    un.throw(1, 1, 1)
    assert un.sees("Prescott B's pilot")


def test_a_player_marks_his_own_sheet_and_not_the_enemys(table):
    laptop, join = table("example-combat")
    rebels = join("Rebels")
    rebels.tap("Units")
    rebels.tap_unit("Bison")
    assert rebels.sees("Its figures as a list")
    assert "Mark this sheet" not in rebels.text
    rebels.tap("‹ All units")
    held = []
    rebels.page.route("**/sheet.svg?*", lambda route: held.append(route))
    rebels.tap_unit("Wallace")
    marking = rebels.page.get_by_text("Mark this sheet")
    before_the_picture = marking.bounding_box()["y"]
    while not held:
        rebels.page.wait_for_timeout(20)
    held[0].continue_()
    rebels.page.locator(".sheet").evaluate("(picture) => picture.decode()")
    assert marking.bounding_box()["y"] == pytest.approx(before_the_picture, abs=2)
    marking.tap()
    rebels.tap_on(rebels.page.get_by_role("button", name="cell 23"))
    rebels.type("front armor", "7")
    rebels.page.keyboard.press("Enter")
    rebels.until(lambda view: view["overview"]["revision"] == 2)
    wallace = read_battle(laptop.path).battle.unit(3)
    assert (wallace.damage.crossed, wallace.armor("front")) == ((23,), 7)
    rebels.page.unroute_all(behavior="ignoreErrors")


def test_a_scenario_opens_with_its_briefing_and_ends_with_its_score(table):
    _, join = table("pisky")
    us, russia = join("US", NARROWEST), join("Russia")
    us.tap("Read your briefing")
    assert us.sees("The company needs a way into the city")
    assert "An American squad" not in us.text
    us.tap("Play")
    us.tap("Score", "What to do")
    us.tap("Call time, and end the game")
    russia.tap("Call time", "Who is ready")
    us.tap("US", 'Who scores "Hold the junction"?')
    us.tap("Nobody")
    assert russia.sees("Keep the south ruins")
    russia.tap("Russia")
    assert us.sees("Victory to US") and us.sees("By 2 points to 1.")
    assert "1 point, lost 0 of 9" in us.page.get_by_label("How the game ended").inner_text()
    assert us.page.evaluate(FLAWS) == []


def test_names_stay_text(table, tmp_path):
    name, side = "<img src=x onerror=alert(1)> & {", "</h1><script>"
    units = f'{{ name = "{name}", side = "{side}", design = "Mason" }}, {{ name = "B", side = "UN", design = "Mason" }}'
    (tmp_path / "names.toml").write_text(f'game = "shellshock"\ntitle = "<b>"\nunits = [{units}]')
    _, join = table(tmp_path / "names.toml")
    phone = join(side)
    assert phone.page.locator("h1").inner_text() == side
    phone.tap("Units")
    phone.tap_unit(name)
    assert phone.page.locator(".sheet").evaluate("async (picture) => (await picture.decode(), picture.alt)").count(name)
    assert phone.page.locator("#app script, #app [onerror]").count() == 0


def thumb(phone, *taps):
    """Tap at these places, each so many milliseconds after the last, by the page's own clock.

    The clock stands still while the laptop answers, so each tap finds whatever the one before has brought up.
    """
    phone.settle()
    phone.page.evaluate(
        """() => {
            window.moment ??= performance.now();
            window.moment += 1000;
            performance.now = () => window.moment;
            Object.defineProperty(Event.prototype, "timeStamp", { get: () => window.moment, configurable: true });
        }"""
    )
    for place, milliseconds in taps:
        phone.page.evaluate("(milliseconds) => (window.moment += milliseconds)", milliseconds)
        phone.page.touchscreen.tap(*place)
        phone.until(lambda _: True)


def place_of(phone, name, group=""):
    target = phone.within(group).get_by_role("button", name=name, exact=True).last
    target.scroll_into_view_if_needed()
    box = target.bounding_box()
    return box["x"] + box["width"] / 2, box["y"] + box["height"] / 2


@pytest.mark.parametrize("gap", [60, 200])
def test_quick_taps_give_every_die_of_one_roll_and_none_of_the_next(table, gap):
    laptop, un = about_to_roll(table)
    five = place_of(un, "5", "d10")
    thumb(un, (five, 0), (five, gap), (five, gap))
    assert dice_so_far(laptop).values == {"hit:1": 5, "hit:2": 5}
    assert "damage" in un.question["heading"]
    assert set(un.page.locator(".slot").all_inner_texts()) == {""}
    damage = [place_of(un, str(face), "d6") for face in (4, 6, 5)]
    thumb(un, *((place, gap) for place in damage))
    thumb(un, (place_of(un, "20", "The tens"), 0), (place_of(un, "30", "The tens"), gap))
    assert list(dice_so_far(laptop).values.values()) == [5, 5, 4, 6, 5, 23]


def test_a_double_tap_on_who_falls_kills_one_figure(table, tmp_path):
    (tmp_path / "two.toml").write_text(
        """game = "ultracombat"
        units = [{ name = "A", side = "Red", figures = ["PKP"] },
                 { name = "B", side = "Blue", figures = ["M4", "M240", "DMR", "AK12"] }]"""
    )
    laptop, join = table(tmp_path / "two.toml")
    referee = join("Referee")
    referee.tap("Fire", "What to do")
    referee.tap("My dice")
    referee.throw(1, 1)
    first = referee.question
    assert "falls" in first["heading"]
    place = place_of(referee, first["options"][0])
    thumb(referee, (place, 0), (place, 120))
    assert len(referee.question["options"]) == 3
    thumb(referee, (place, 0))
    assert read_battle(laptop.path).battle.unit(2).condition.fallen == (1, 4)


def test_a_double_tap_on_a_forms_button_plays_one_action(table):
    laptop, join = table("example-combat")
    rebels = join("Rebels")
    rebels.tap("Move", "What to do")
    place = place_of(rebels, rebels.view["form"]["go"]["label"])
    thumb(rebels, (place, 0), (place, 120))
    assert len(read_battle(laptop.path)) == 1 and not rebels.view["under_way"]


def test_a_tap_that_began_before_its_question_was_shown_does_not_count(table):
    _, un = about_to_roll(table)
    un.settle()
    un.page.mouse.move(*place_of(un, "5", "d10"))
    un.page.mouse.down()
    for face in "53":
        un.page.get_by_role("button", name=face, exact=True).dispatch_event("click")
    assert un.sees("for damage")
    un.settle()
    un.page.mouse.move(*place_of(un, "5", "d6"))
    un.page.mouse.up()
    assert set(un.page.locator(".slot").all_inner_texts()) == {""}


def test_roll_for_me_keeps_the_dice_that_were_tapped(table):
    laptop, un = about_to_roll(table)
    un.throw(5, 3)
    un.tap("4", "d6")
    un.tap("6", "d6")
    un.tap("Roll for me")
    answers = dice_so_far(laptop)
    assert [face for key, face in answers.values.items() if key not in answers.rolled] == [5, 3, 4, 6]
    assert len(answers.rolled) == 1


def test_roll_for_me_keeps_the_tens_that_were_tapped(table):
    laptop, un = about_to_roll(table)
    un.throw(5, 3)
    un.throw(4, 6, 5)
    un.tap("20", "The tens")
    un.tap("Roll for me")
    assert list(dice_so_far(laptop).values.values())[5] // 10 == 2


def test_marks_made_while_another_is_on_its_way_all_count(table):
    laptop, join = table("example-combat")
    rebels, held = join("Rebels"), []
    rebels.tap("Units")
    rebels.tap_unit("Wallace")
    rebels.page.get_by_text("Mark this sheet").tap()
    rebels.settle()
    rebels.page.route("**/command", lambda route: held.append(route), times=1)
    rebels.type("front armor", "7")
    for cell in (23, 24, 24):
        rebels.page.get_by_role("button", name=f"cell {cell}").dispatch_event("click")
    while not held:
        rebels.page.wait_for_timeout(20)
    held[0].continue_()
    rebels.until(lambda view: view["overview"]["revision"] == 3)
    wallace = read_battle(laptop.path).battle.unit(3)
    assert (wallace.damage.crossed, wallace.armor("front")) == ((23, 24), 7)


def test_a_die_that_was_tapped_stays_when_the_number_of_dice_is_changed(table):
    laptop, join = table("example-combat")
    rebels, un = join("Rebels"), join("UN")
    un.tap_unit("Bulldog", "Firer")
    un.tap_unit("Mason #2", "Target")
    un.type("Range", "8")
    un.tap_on(un.within("Bolo missile").get_by_role("button").first)
    un.tap("My dice")
    un.throw(9, 9)
    rebels.tap("2", "d10")
    assert rebels.question["how_many"]["count"] == 2
    rebels.tap("One")
    rebels.until(lambda _: not rebels.question)
    assert [face for key, face in dice_so_far(laptop).values.items() if not key.startswith("hit")] == [1, 2]


def test_a_refusal_goes_once_play_has_moved_on(table):
    _, join = table("example-combat")
    rebels, un = join("Rebels"), join("UN")
    rebels.page.evaluate("import('./page/link.js').then(({ send }) => send({ do: 'undo', revision: 7 }))")
    assert rebels.sees("Only your own last entry")
    un.tap("Move", "What to do")
    un.go()
    rebels.page.locator(".notice.refusal").wait_for(state="detached")
    assert rebels.view["overview"]["revision"] == 1


def test_the_prompt_and_the_news_stay_live_above_a_half_filled_form_which_does_not_move(table):
    _, join = table("example-combat")
    rebels, un = join("Rebels"), join("UN")
    rebels.tap("12+")
    field = rebels.page.get_by_role("textbox", name="Range")
    place = field.bounding_box()

    def is_in_sight(words):
        top = rebels.page.locator(".top")
        line, box = top.get_by_text(words).first.bounding_box(), top.bounding_box()
        return line["y"] + line["height"] <= box["y"] + box["height"] and field.bounding_box() == place

    aim_the_first_attack(un)
    un.tap("My dice")
    un.throw(1, 1)
    rebels.page.locator(".notice").get_by_text("Prescott B misses Mason #2").wait_for()
    assert field.bounding_box() == place
    un.tap("Aftermath", "What to do")
    un.tap("Offers to surrender")
    assert is_in_sight("surrender")
    assert rebels.view["overview"]["prompt"] in rebels.text and field.input_value() == "12"


def test_a_double_tap_on_undo_takes_back_nothing_and_redo_restores_what_was_undone(table):
    laptop, join = table("example-combat")
    rebels, spectator = join("Rebels"), join("Spectator")
    for _ in range(2):
        rebels.tap("Move", "What to do")
        rebels.go()
    undo = f"Undo: {rebels.view['overview']['undo']['text']}"
    thumb(rebels, (place_of(rebels, undo), 0), (place_of(rebels, undo), 600))
    assert len(read_battle(laptop.path)) == 2 and rebels.sees("Undo this?")
    thumb(rebels, (place := place_of(rebels, "Undo it"), 0), (place, 600))
    assert len(read_battle(laptop.path)) == 1 and spectator.sees("Undone by Rebels")
    thumb(rebels, (place_of(rebels, "Redo"), 0))
    assert len(read_battle(laptop.path)) == 2
    assert spectator.page.get_by_role("list", name="The score").is_visible()


def test_a_half_filled_form_outlasts_a_restart_of_the_laptop(table):
    laptop, join = table("example-combat")
    un = join("UN")
    un.tap_unit("Bulldog", "Firer")
    un.tap_unit("Mason #2", "Target")
    un.type("Range", "8")
    un.tap_on(un.within("Bolo missile").get_by_role("button").first)
    form = un.view["form"]
    laptop.kill()
    assert un.sees("cut off")
    table(laptop.path, "--address", "laptop.test")
    un.until(lambda view: view["form"] == form and "cut off" not in un.text)
    un.tap("My dice")
    assert un.sees("Roll 2d10 to hit") and "Bulldog fires" in un.view["under_way"][0]["summary"]
