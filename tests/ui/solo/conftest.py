import pytest

from recordsheet.ui.solo import card_panel


@pytest.fixture(autouse=True)
def cards_settle_at_once(monkeypatch):
    monkeypatch.setattr(card_panel, "SETTLING_S", 0)
