from concurrent.futures import ThreadPoolExecutor

import pytest
from handset import Handset, launch
from laptop import Laptop
from phone_client import Client


@pytest.fixture
def aside(qtbot):
    """Does something on another thread while the window runs on, and gives what came of it."""
    with ThreadPoolExecutor() as threads:

        def run(work):
            outcome = threads.submit(work)
            qtbot.waitUntil(outcome.done, timeout=120_000)
            return outcome.result()

        yield run


@pytest.fixture
def join(aside):
    def phone_of(player, role):
        links = {each.name: link for each, link in player.window.phones.sharing.links().items()}
        client = Client(links[role], aside)
        client.look()
        return client

    return phone_of


@pytest.fixture
def shared(player):
    player.window.phones.start("127.0.0.1", 0)
    return player


@pytest.fixture(scope="module")
def browser():
    from playwright.sync_api import sync_playwright  # It is not installed where there is no Chromium to drive.

    with sync_playwright() as playwright:
        yield launch(playwright)


@pytest.fixture
def table(browser, home):
    """Starts the laptop on a battle, and gives it with a function that joins it."""
    laptops, phones = [], []

    def start(name, *flags, seed=1):
        laptops.append(laptop := Laptop(home, name, *flags, seed=seed))

        def join(role, *look):
            phones.append(Handset(browser, laptop.links[role], *look))
            return phones[-1]

        return laptop, join

    yield start
    for laptop in laptops:
        laptop.kill()
    for phone in phones:
        phone.close()
