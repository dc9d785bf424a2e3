from concurrent.futures import ThreadPoolExecutor

import pytest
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
