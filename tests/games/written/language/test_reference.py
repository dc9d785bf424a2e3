import re
from pathlib import Path

from recordsheet.games import check_game_file
from recordsheet.games.written.rules.language import limits

PAGE = (Path(__file__).parents[4] / "docs" / "game-files.md").read_text("utf-8")


def test_the_game_in_the_reference_plays_as_its_examples_say(tmp_path):
    (tmp_path / "rafts.toml").write_text("".join(re.findall(r"```toml\n(.*?)```", PAGE, re.DOTALL)), "utf-8")
    lines, status = check_game_file(tmp_path / "rafts.toml", None)
    assert status == 0, lines


def test_the_reference_states_every_limit():
    stated = re.findall("[0-9][0-9,]*[0-9]", PAGE.partition("## Limits")[2])
    assert [name for name, limit in vars(limits).items() if name.isupper() and f"{limit:,}" not in stated] == []
