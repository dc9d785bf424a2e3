import tomllib
from pathlib import Path

import pytest

from recordsheet.files.games import GAME_KEYS, files_for

ROOT = Path(__file__).parents[1]


def test_the_wheel_lists_every_package():
    settings = tomllib.loads((ROOT / "pyproject.toml").read_text())["tool"]["setuptools"]
    found = {".".join(path.parent.relative_to(ROOT).parts) for path in (ROOT / "recordsheet").rglob("__init__.py")}
    assert set(settings["packages"]) == found | set(settings["package-dir"])


@pytest.mark.parametrize("game", GAME_KEYS)
def test_the_manual_names_every_step_key_and_house_rule(game):
    manual = "".join(page.read_text("utf-8") for page in (ROOT / "docs").glob("*.md"))
    files = files_for(game)
    words = [word for step in files.steps for word in (step.__struct_config__.tag, *step.__struct_encode_fields__)]
    assert [
        word for word in [*words, *files.game.battle_type().house_rules.__struct_fields__] if f"`{word}`" not in manual
    ] == []
