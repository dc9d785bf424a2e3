import re
from pathlib import Path

from recordsheet.games.written.rules.language import limits
from recordsheet.games.written.rules.language.reader import read_game

PAGE = (Path(__file__).parents[4] / "docs" / "game-files.md").read_text("utf-8")


def test_the_game_in_the_reference_has_no_mistakes():
    assert read_game("".join(re.findall(r"```toml\n(.*?)```", PAGE, re.DOTALL))).examples


def test_the_reference_states_every_limit():
    stated = re.findall("[0-9][0-9,]*[0-9]", PAGE.partition("## Limits")[2])
    assert [name for name, limit in vars(limits).items() if name.isupper() and f"{limit:,}" not in stated] == []
