"""Plays a shot on the phones' page in Firefox and in WebKit. `docs/releasing.md` says what it needs.

Usage: other_browsers.py [FOLDER FOR SCREENSHOTS]
"""

import os
import shutil
import sys
import tempfile
from contextlib import ExitStack
from pathlib import Path
from urllib.parse import urlsplit

from laptop import NAME, Laptop
from selenium import webdriver
from selenium.common import StaleElementReferenceException
from selenium.webdriver.common.by import By
from selenium.webdriver.common.keys import Keys
from selenium.webdriver.support.wait import WebDriverWait

from recordsheet.files.battle.file import read_battle

WATCH = """
    window.faults = [];
    addEventListener("click", () => (window.wasTaken = true));
    for (const kind of ["error", "unhandledrejection", "securitypolicyviolation"]) {
        addEventListener(kind, (event) => faults.push(String(event.message ?? event.reason ?? event.blockedURI)));
    }
"""
FITS = 'const main = document.querySelector("main"); return main.scrollWidth <= main.clientWidth'
HAS_PICTURES = "return document.images.length > 0 && [...document.images].every((image) => image.naturalWidth)"


def program(name):
    return shutil.which(name) or sys.exit(f"{name} is not on the path.")


def firefox(link):
    options = webdriver.FirefoxOptions()
    options.binary_location = shutil.which("firefox-esr") or program("firefox")
    options.add_argument("-headless")
    # Whatever Firefox would fetch for itself goes to the laptop, which refuses it.
    preferences = {
        "dns.localDomains": NAME,
        "proxy.no_proxies_on": NAME,
        "proxy.type": 1,
        "proxy.failover_direct": False,
        "proxy.allow_bypass": False,
    }
    for kind in ("http", "ssl"):
        preferences |= {f"proxy.{kind}": "127.0.0.1", f"proxy.{kind}_port": urlsplit(link).port}
    for name, value in preferences.items():
        options.set_preference(f"network.{name}", value)
    return webdriver.Firefox(options, webdriver.FirefoxService(program("geckodriver")))


def webkit(_):
    return webdriver.WebKitGTK(webdriver.WebKitGTKOptions(), webdriver.WebKitGTKService(program("WebKitWebDriver")))


class Phone:
    def __init__(self, browser, link):
        self.browser = browser
        browser.set_window_size(450, 850)
        self.open(link)

    def open(self, link):
        self.browser.get(link)
        self.browser.execute_script(WATCH)

    def until(self, is_so, what):
        wait = WebDriverWait(self.browser, 60, 0.1, [StaleElementReferenceException])
        wait.until(lambda _: is_so(), f"the page never came to: {what}")

    def sees(self, words):
        self.until(lambda: words in self.browser.find_element(By.TAG_NAME, "main").text, words)
        assert self.browser.execute_script(FITS), f"the page is too wide at: {words}"
        assert not (faults := self.browser.execute_script("return faults")), faults

    def tap(self, words, group=""):
        """The page takes no tap on what it has only just shown, so this tries until one is taken."""
        within = f'//*[@role="group"][@aria-label="{group}"]' if group else ""
        path = f'{within}//button[descendant-or-self::*[normalize-space()="{words}"]]'

        def is_taken():
            button = self.browser.find_element(By.XPATH, path)
            self.browser.execute_script(
                "window.wasTaken = false; arguments[0].scrollIntoView({block: 'center'})", button
            )
            button.click()
            return self.browser.execute_script("return wasTaken")

        self.until(is_taken, f"a tap on {words}")


def play_a_shot(un, rebels, picture):
    un.tap("Prescott B", "Firer")
    un.tap("Mason #2", "Target")
    un.browser.find_element(By.CSS_SELECTOR, "input[inputmode]").send_keys("23", Keys.ENTER)
    un.sees("To hit: 90%")
    picture(un, "form")
    un.tap("My dice")
    for heading, keys in [("to hit", "5 3"), ("for damage", "4 6 5"), ("the location", "20 3"), ("is hit", "7")]:
        un.sees(heading)
        picture(un, "dice")
        for key in keys.split():
            un.tap(key)
    rebels.sees("is hit")
    rebels.tap("5")
    for phone in (un, rebels):
        phone.sees("Mason #2 loses its Sabot bin")
    picture(un, "result")
    un.open(un.browser.current_url)
    for words in ("Units", "Mason #2"):
        un.tap(words)
        un.until(lambda: un.browser.execute_script(HAS_PICTURES), f"the pictures under {words}")
        un.sees("Mason #2")
        picture(un, words)
    un.tap("Log")
    un.sees("Mason #2 loses its Sabot bin")
    picture(un, "log")


def try_in(launch, address, pictures):
    def picture(phone, name):
        if pictures:
            phone.browser.save_screenshot(Path(pictures) / f"{launch.__name__} {name}.png")

    with ExitStack() as stack:
        home = stack.enter_context(tempfile.TemporaryDirectory())
        laptop = Laptop(home, "example-combat", "--address", address, "--port", "0")
        stack.callback(laptop.kill)
        links = laptop.links["UN"], laptop.links["Rebels"]
        un, rebels = (Phone(stack.enter_context(launch(link)), link) for link in links)
        try:
            play_a_shot(un, rebels, picture)
        finally:
            picture(un, "last")
        assert [entry.by for entry in read_battle(laptop.path)] == ["UN (phone)"]
        print(f"{launch.__name__} {un.browser.capabilities['browserVersion']} played the shot at {address}.")


def main(pictures=""):
    # Selenium is to fetch nothing and report nothing, and the browsers are to reach the laptop directly.
    os.environ.update(SE_OFFLINE="true", SE_AVOID_STATS="true", no_proxy="*", WAKEPY_FAKE_SUCCESS="1")
    try_in(firefox, NAME, pictures)
    try_in(webkit, "::1", pictures)


if __name__ == "__main__":
    main(*sys.argv[1:])
