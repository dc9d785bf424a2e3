"""Keeps the house rules that a club has saved as its default for new battles."""

from pathlib import Path

from recordsheet.engine.game import Game
from recordsheet.engine.state.battle import Battle, HouseRules
from recordsheet.files.disk import home, make_folder, stamp
from recordsheet.files.games import TableRules, table_rules_of
from recordsheet.files.toml import FORMAT, read_toml, take_key
from recordsheet.files.writing import write_toml, written
from recordsheet.games import name_of
from recordsheet.text.errors import at
from recordsheet.text.reading import read


def _path(game: Game) -> Path:
    return home() / "house-rules" / f"{name_of(game.key)}.toml"


def new_battle(game: Game) -> Battle:
    battle, path = game.battle_type(), _path(game)
    if stamp(path) is None:
        return battle
    with at(str(path)):
        table = read_toml(path)
        own = read(TableRules, {key: take_key(table, key, []) for key in TableRules.__struct_fields__})
        return battle.but(house_rules=own.added_to(read(battle.house_rules.__class__, table)))


def save_default(game: Game, house_rules: HouseRules) -> None:
    make_folder(_path(game).parent)
    write_toml(_path(game), {"format": FORMAT, **written(house_rules), **table_rules_of(house_rules)})
