"""Prints how near the suggested price comes for each built-in design, when it is left out of the library."""

from statistics import fmean, median

from recordsheet.engine.reports.pricing import Yardstick
from recordsheet.files.library.library import BUILT_IN, game_of

GAMES = ("Shellshock", "Ultracombat", "Barrow Raiders", "Cloud Fleets", "Furnace Giants", "Marshals")


def designs_of(game):
    files = game_of({"game": game})
    return files.game, {name: files.units_of(each, 1, "One") for name, each in BUILT_IN.designs(files.game.key).items()}


if __name__ == "__main__":
    print("| Game | Designs | Median error | Mean | Worst | Mean for the others' median price |")
    for game in GAMES:
        found = Yardstick(*designs_of(game)).left_out_in_turn()
        errors = [abs(suggested / price - 1) for price, suggested in found.values()]
        plain = [
            abs(median(other for key, (other, _) in found.items() if key != name) / price - 1)
            for name, (price, _) in found.items()
        ]
        shares = median(errors), fmean(errors), max(errors), fmean(plain)
        print(f"| {game} | {len(found)} | {' | '.join(f'{share:.0%}' for share in shares)} |")
