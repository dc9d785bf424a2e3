"""Plays at random from two phones in Chromium and from the window, and checks all three after every step.

    .venv/bin/python tests/drivers/evening.py [STEPS] [SEED] [SCENARIO ...]

A step is a tap, a key on the laptop, a reload, the browser's Back, a second tab or a dropped link. After each, every
page must show what the laptop says, somebody must have something to do, and each command must have counted once.
"""

import sys
import tempfile
from collections import Counter
from random import Random

from handset import NARROWEST, UPRIGHT, Handset, launch
from laptop import Laptop

SCENARIOS = ("example-combat", "cold-ford", "pisky", "market-square")
FORM_COMMANDS = {"show", "choose", "fill"}
# These move the game on, and the rest of the buttons only now and then.
ONWARD = ".keys button, button.primary, .question .buttons button:last-child, .go button, .prompt button:not(.link)"
# The page takes no tap on what it has only just shown. Its clock is set back, so that no step need wait for that.
NO_SETTLING = "{ const now = performance.now.bind(performance); performance.now = () => now() - 1000; }"


class Evening:
    def __init__(self, browser, home, scenario, seed):
        self.rng, self.steps, self.sent = Random(seed), [], {}
        self.laptop = Laptop(home, scenario, seed=seed)
        self.state = self.laptop.ask("state")
        self.phones = {}
        for side, size in zip(self.state["views"], (UPRIGHT, NARROWEST), strict=True):
            self.phones[side] = phone = Handset(browser, self.laptop.links[side], size)
            phone.context.set_default_timeout(20_000)
            phone.context.add_init_script(NO_SETTLING)
            phone.context.on("request", self._note)
            phone.page.reload()

    def close(self):
        try:
            self.laptop.kill()
        finally:
            for phone in self.phones.values():
                phone.close()

    def _note(self, request):
        message = request.post_data_json if request.url.endswith("/command") else None
        if message and message["command"]["do"] not in FORM_COMMANDS:
            self.sent[message["sender"], message["number"]] = message["command"]["do"]

    def play(self, count):
        weights = {self.tap: 16, self.key: 2, self.reload: 1, self.back: 1, self.second_tab: 1, self.drop_the_link: 2}
        # Each kind of step comes once in every round, however short the evening is.
        order = []
        while len(order) < count:
            order += self.rng.sample([*weights], counts=[*weights.values()], k=sum(weights.values()))
        try:
            self.check()
            for step in order[:count]:
                side, before, commands = self._somebody(), self.state, len(self.sent)
                self.steps.append([step.__name__, side])
                step(self.phones[side])
                self.check()
                most = step in (self.tap, self.drop_the_link)
                assert len(self.sent) - commands <= most, "a step sent more commands than it had taps"
                assert self.state["entries"] - before["entries"] <= (most or step == self.key), "it counted twice"
        except Exception as error:
            shown = [f"{side}: {phone.text}" for side, phone in self.phones.items()]
            error.add_note("\n".join([f"At step {len(self.steps)}:", *map(str, self.steps[-15:]), *shown]))
            raise

    def _somebody(self):
        wanted = [side for side, phone in self.phones.items() if has_something_to_do(phone.view)]
        return self.rng.choice(wanted if wanted and self.rng.random() < 0.85 else [*self.phones])

    # The steps

    def tap(self, phone):
        page, rng = phone.page, self.rng
        missing = page.locator(".missing input:enabled")
        if missing.count():
            self.steps[-1].append("a figure")
            missing.first.fill(str(rng.randint(2, 20)))
            return
        is_playing = page.locator("nav [aria-current]").inner_text() == "Play"
        likely = ONWARD if is_playing else "nav button:first-child"
        usable = page.locator("button:enabled:visible")
        buttons = usable.and_(page.locator(likely))
        if not buttons.count() or rng.random() < 0.25:
            buttons = usable.filter(has_not_text="Call time").filter(has_not_text="urrender")
        button = buttons.nth(rng.randrange(buttons.count()))
        self.steps[-1].append(button.inner_text())
        button.tap()

    def key(self, _):
        self.steps[-1][1] = key = self.rng.choice(["Return", "Return", "Answer here", "F8", "Ctrl+Z"])
        self.laptop.ask("press", key)

    def reload(self, phone):
        dice = phone.page.locator(".slot")
        before, asked = dice.all_inner_texts(), phone.page.locator(".question").all_inner_texts()
        phone.page.reload()
        phone.until(bool)
        if any(before) and len(phone.view["under_way"]) == 1:
            assert (dice.all_inner_texts(), phone.page.locator(".question").all_inner_texts()) == (before, asked)

    def back(self, phone):
        link = phone.page.url
        phone.page.evaluate("new Promise((done) => (onpopstate = (to) => to.state.screen && done(), history.back()))")
        assert phone.page.url == link

    def second_tab(self, phone):
        """Scan the code again, or go back to the other tab, which has stayed open."""
        others = [page for page in phone.context.pages if page is not phone.page]
        if others and self.rng.random() < 0.6:
            phone.page = others[0]
            phone.page.bring_to_front()
            return
        for page in others:
            page.close()
        phone.open_tab()

    def drop_the_link(self, phone):
        """Tap while the network loses the command or its reply, and perhaps lose patience and reload."""
        arrives, reloads = self.rng.random() < 0.5, self.rng.random() < 0.5
        self.steps[-1].append(f"{arrives=} {reloads=}")
        with phone.losing_commands(after_they_arrive=arrives):
            self.tap(phone)
            phone.page.wait_for_timeout(100)
            if reloads:
                phone.page.reload()

    # What must hold after each

    def check(self):
        for phone in self.phones.values():
            phone.until(bool)
        self.state = state = self.laptop.ask("state")
        for side, phone in self.phones.items():
            playing, wanted = phone.page, of_the_battle(state["views"][side])
            for page in phone.context.pages:
                phone.page = page
                check_the_words(phone, phone.until(lambda view, wanted=wanted: of_the_battle(view) == wanted))
            phone.page = playing
            assert not phone.errors, phone.errors
        views = [phone.view for phone in self.phones.values()]
        assert views[0]["overview"]["is_over"] or any(map(has_something_to_do, views)), "both sides are waiting"
        assert Counter(state["carried_out"]) == Counter(self.sent.values()), "a command was lost, or counted twice"


def of_the_battle(view):
    """Keep what all of a side's pages must agree on."""
    overview = {key: view["overview"][key] for key in ("when", "prompt", "revision", "latest", "is_over")}
    under_way = [[each[key] for key in ("id", "status", "question", "thrown")] for each in view["under_way"]]
    return overview, under_way


def check_the_words(phone, view):
    page, overview = phone.page, view["overview"]
    shown = " ".join(page.locator("header, main, .notices").all_text_contents())
    assert overview["when"] in shown
    asked = [each["question"]["heading"] for each in view["under_way"] if each.get("opens") and each["question"]]
    assert not asked or any(heading in shown for heading in asked), "a question is hidden"
    if page.locator("nav [aria-current]").inner_text() == "Play":
        prompts = [each["status"] for each in view["under_way"]] + asked or [overview["prompt"]]
        prompts += [each["question"]["heading"] for each in view["under_way"] if each["question"]]
        assert any(prompt in shown for prompt in prompts), f"it shows none of {prompts}"


def has_something_to_do(view):
    """Ending the phase is always on offer, so it does not count."""
    if any(each["question"] or each["can_apply"] for each in view["under_way"]):
        return True
    return bool(view["form"]) or any(each["button"] and not each["withdraws"] for each in view["ready"])


def play_an_evening(browser, home, scenario, steps, seed):
    evening = Evening(browser, home, scenario, seed)
    try:
        evening.play(steps)
    finally:
        evening.close()
    return evening


def main(steps="300", seed="1", *scenarios):
    from playwright.sync_api import sync_playwright

    with sync_playwright() as playwright:
        browser = launch(playwright)
        for scenario in scenarios or SCENARIOS:
            with tempfile.TemporaryDirectory() as home:
                evening = play_an_evening(browser, home, scenario, int(steps), int(seed))
            kinds, state = Counter(step[0] for step in evening.steps), evening.state
            when = next(iter(state["views"].values()))["overview"]["when"]
            print(f"{scenario}: {len(evening.sent)} commands, {state['entries']} entries, {when}: {dict(kinds)}")


if __name__ == "__main__":
    main(*sys.argv[1:])
