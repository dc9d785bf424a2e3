import pytest
from evening import play_an_evening
from handset import chromium

pytestmark = [pytest.mark.slow, pytest.mark.skipif(not chromium(), reason="Chromium is not installed")]


@pytest.mark.parametrize("scenario", ["example-combat", "pisky"])
def test_two_phones_and_the_laptop_agree_after_every_step(browser, home, scenario):
    evening = play_an_evening(browser, home, scenario, steps=46, seed=1)
    assert len({step[0] for step in evening.steps}) == 6
    assert evening.state["entries"] and evening.sent
