import pytest

from recordsheet.sheets import fonts


@pytest.fixture(params=["as installed", "DejaVu Sans"])
def any_font(request, monkeypatch, qapp):
    """DejaVu is the widest font that a player is likely to have."""
    caches = (fonts.font, fonts._metrics, fonts._width_at_one_point, fonts.fit, fonts.elided, fonts.wrapped)
    if request.param != "as installed":
        monkeypatch.setattr(fonts, "FAMILIES", [request.param])
    for cache in caches:
        cache.cache_clear()
    yield
    for cache in caches:
        cache.cache_clear()
