"""Long campaigns for the benchmark."""

import shutil

from clubs import begun, club, fought

from recordsheet.campaign import market
from recordsheet.campaign.entries import Table
from recordsheet.campaign.live import LiveCampaign
from recordsheet.files.battle.file import write_battle
from recordsheet.files.library.library import BUILT_IN


def club_night(folder, players, battles):
    """Fight a campaign with its purchases. Give a job that opens it, takes in one more battle and ranks the players."""
    live, ids = club(names=[f"Player {number}" for number in range(players)], saves=False)
    design = BUILT_IN.designs("shellshock")["Wallace"]
    while len(live.campaign.battles) < battles:
        live.buy(
            *(market.recruit(live.campaign, key, design) for key in ids if len(live.campaign.player(key).units) < 3)
        )
        number = live.pair_round().number
        # Every four players fight the same battles, so that ten times the players is exactly ten times the work.
        order = (0, 1 + number % 3, 1 + (number + 1) % 3, 1 + (number + 2) % 3)
        seats = [ids[first + place] for first in range(0, players, 4) for place in order]
        tables = [Table(sides=((one,), (other,))) for one, other in zip(seats[::2], seats[1::2], strict=True)]
        live.change_round(number, tables)
        played = [begun(live, *table.players) for table in tables]
        live.take_in([fought(each, 2 * number + place % 2, steps=12) for place, each in enumerate(played)])
        for key in ids:
            learnt = [offer for offer in market.advances(live.campaign, key) if not offer.warning]
            live.buy(*learnt[:1], *market.jobs(live.campaign, key)[:2], *market.salvage(live.campaign, key))
    live.buy(*(market.recruit(live.campaign, key, design) for key in ids[:2]))
    kept, night, last = (folder / f"{players} {name}" for name in ("kept.campaign", "night.campaign", "last.battle"))
    write_battle(last, fought(begun(live, *ids[:2]), steps=12))
    live.keeper.save_as(kept)
    live.keeper.close()

    def job():
        opened = LiveCampaign.open(shutil.copyfile(kept, night))
        opened.take_in([last])
        assert sum(row.played for row in opened.campaign.standings()) == 2 * (battles + 1)
        opened.keeper.close()

    return job
