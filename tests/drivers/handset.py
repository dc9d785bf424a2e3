"""Drives the phones' page in Chromium as a player would, by taps on what it shows, and counts them."""

import os
import shutil
import time
from contextlib import contextmanager

from laptop import NAME

UPRIGHT, NARROWEST, SIDEWAYS, TABLET = (390, 760), (320, 568), (667, 330), (820, 1180)
_QUIET = ["--disable-background-networking", "--disable-component-update", "--disable-sync", "--disable-quic"]


def chromium():
    """Find the browser. RECORDSHEET_CHROMIUM names it where it is not on the path."""
    names = [os.environ.get("RECORDSHEET_CHROMIUM", ""), "chromium", "chromium-browser", "google-chrome"]
    return next(filter(None, map(shutil.which, names)), None)


def launch(playwright, address="127.0.0.1"):
    rules = f"--host-resolver-rules=MAP {NAME} {address}, MAP * ~NOTFOUND"
    return playwright.chromium.launch(executable_path=chromium(), args=[rules, "--no-proxy-server", *_QUIET])


class Handset:
    def __init__(self, browser, link, size=UPRIGHT, scheme="light"):
        self.context = browser.new_context(
            viewport={"width": size[0], "height": size[1]}, has_touch=True, is_mobile=True, color_scheme=scheme
        )
        self.context.set_default_timeout(60_000)
        self.link, self.taps, self.errors = link, 0, []
        self.open_tab()

    def open_tab(self):
        self.page = self.context.new_page()
        self.page.on("pageerror", lambda error: self.errors.append(error))
        self.page.on("console", lambda line: "Content Security Policy" in line.text and self.errors.append(line.text))
        self.page.add_init_script("addEventListener('click', () => (window.wasTaken = true))")
        self.page.goto(self.link)
        self.page.locator("nav").wait_for()

    def close(self):
        self.context.close()
        assert not self.errors, self.errors

    @property
    def view(self):
        """Give the view that the page has, once the laptop has answered all that it was sent."""
        return self.page.evaluate(
            """async () => {
                const { link, send } = await import("./page/link.js");
                await send(() => null);
                await new Promise((resolve) => setTimeout(resolve));
                return link.view;
            }"""
        )

    @contextmanager
    def losing_commands(self, *, after_they_arrive):
        """Have the network lose each command, or else only its reply."""

        def lose(route):
            if after_they_arrive:
                url, headers = route.request.url, route.request.headers
                route.fetch(url=url.replace(NAME, "127.0.0.1"), headers=headers | {"host": url.split("/")[2]})
            route.abort()

        self.context.route("**/command", lose)
        try:
            yield
        finally:
            self.context.unroute_all(behavior="ignoreErrors")

    def until(self, is_so):
        deadline = time.monotonic() + 60
        while time.monotonic() < deadline:
            if is_so(view := self.view):
                return view
            self.page.wait_for_timeout(20)
        raise AssertionError(f"the phone never came to it, and shows: {self.text}")

    @property
    def text(self):
        return self.page.locator("#app").inner_text()

    def sees(self, words):
        self.page.locator("#app > :not(.unseen)").get_by_text(words).first.wait_for()
        return True

    def within(self, group):
        return self.page.get_by_role("group", name=group, exact=True) if group else self.page

    def tap(self, name, group=""):
        self.tap_on(self.within(group).get_by_role("button", name=name, exact=True))

    def go(self):
        """Tap the form's main button."""
        self.tap_on(self.page.locator(".go .primary"))

    def tap_unit(self, name, group=""):
        self.tap_on(self.within(group).get_by_role("button").filter(has=self.page.get_by_text(name, exact=True)))

    def tap_on(self, target):
        """The page takes no tap on what it has only just shown. A player is slower than that, so this tries again."""
        for _ in range(100):
            self.page.evaluate("window.wasTaken = false")
            target.tap()
            if self.page.evaluate("window.wasTaken"):
                self.taps += 1
                return self.view
            self.page.wait_for_timeout(100)
        raise AssertionError(f"the phone takes no tap on {target}")

    def settle(self):
        """Wait until the page takes a tap on anything that it shows."""
        self.until(lambda _: True)
        self.page.wait_for_timeout(400)

    def type(self, field, text):
        self.page.get_by_label(field, exact=True).and_(self.page.locator("input")).fill(text)
        self.taps += 1 + len(text)

    def pick(self, field, option):
        self.page.get_by_role("combobox", name=field, exact=True).select_option(label=option)
        self.taps += 2

    @property
    def question(self):
        return next((each["question"] for each in self.view["under_way"] if each["question"]), None)

    def throw(self, *faces):
        """Wait to be asked for dice, and tap them in."""
        self.until(lambda _: self.question)
        for die, face in zip(self.question["dice"], faces, strict=True):
            if names := dict(die.get("names", ())):
                self.tap(names[face], "What was drawn")
            elif die["sides"] == 100:
                self.tap(f"{face // 10 % 10}0", "The tens")
                self.tap(str(face % 10), "The units")
            else:
                self.tap(str(face), f"d{die['sides']}")
