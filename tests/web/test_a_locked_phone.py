"""What one phone's page says of another's, which has not joined or has been locked."""

import pytest
from handset import Handset, chromium, launch
from laptop import Laptop

pytestmark = [pytest.mark.slow, pytest.mark.skipif(not chromium(), reason="Chromium is not installed")]


def test_a_phone_that_has_gone_quiet_is_asleep(home, request):
    from playwright.sync_api import sync_playwright

    laptop = Laptop(home, "example-combat")
    request.addfinalizer(laptop.kill)
    with sync_playwright() as playwright:
        browser = launch(playwright)
        un = Handset(browser, laptop.links["UN"])
        un.tap_unit("Prescott B", "Firer")
        un.tap_unit("Mason #2", "Target")
        un.tap("12+")
        un.tap("My dice")
        for faces in ([5, 3], [4, 6, 5], [23], [7]):
            un.throw(*faces)
        assert un.sees("No phone has joined for Rebels")
        rebels = Handset(browser, laptop.links["Rebels"])
        assert un.sees("Their phone is asking for it")
        rebels.close()
        assert un.sees("The phone for Rebels is asleep")
        un.tap("Log")
        assert un.sees("phone asleep")
