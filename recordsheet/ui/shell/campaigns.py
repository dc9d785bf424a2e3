"""Starts and opens campaigns, and goes between a campaign's home and the battle. The home loads when first wanted."""

from collections.abc import Callable, Sequence
from functools import partial
from pathlib import Path
from typing import TYPE_CHECKING

from recordsheet.engine.log.fixture import Fixture
from recordsheet.files.battle.keeper import OpenElsewhere
from recordsheet.files.scripts.opening import holds_a_game
from recordsheet.text.errors import Refusal
from recordsheet.ui.host import Host
from recordsheet.ui.shell.forces import Forces
from recordsheet.ui.shell.saving import Saving
from recordsheet.ui.widgets import settings
from recordsheet.ui.widgets.banner import Offers
from recordsheet.ui.widgets.dialogs import ask_to_open

if TYPE_CHECKING:
    from recordsheet.campaign.live import LiveCampaign
    from recordsheet.ui.campaign.home import CampaignHome
    from recordsheet.ui.campaign.organiser import Organiser


def is_a_campaign(name: str | Path) -> bool:
    return Path(name).suffix.lower() == ".campaign"


class Campaigns:
    """One campaign may be open. It stays open while a battle is showing."""

    def __init__(self, host: Host, saving: Saving, forces: Forces) -> None:
        self._host, self._saving, self._forces = host, saving, forces
        self.organiser: Organiser | None = None
        self._home: CampaignHome | None = None
        self._was_at_home = settings.recall("at_home") == "yes"
        host.replaced.connect(self._follow_new_battle)

    @property
    def home(self) -> "CampaignHome | None":
        """Give the home while it is showing."""
        return self._home if self._host.cover is not None else None

    def _follow_new_battle(self) -> None:
        # This also keeps a campaign that brings the program down from being tried again at the next start.
        self._home = None
        settings.remember("at_home", "no")

    def new(self) -> None:
        from recordsheet.ui.campaign.forms import ask_for_a_campaign

        if self.may_leave(self.new):
            ask_for_a_campaign(self._host, self._host.live.game.key, self._take_up)

    def ask_to_open(self, then: Callable[[], object] = lambda: None) -> None:
        ask_to_open(self._host, "Open a campaign", "Campaigns (*.campaign)", partial(self.open, then=then))

    def open(self, path: Path, then: Callable[[], object] = lambda: None) -> None:
        from recordsheet.campaign.file import DamagedCampaign
        from recordsheet.campaign.live import LiveCampaign, rescued

        try:
            if self.organiser is not None and self.organiser.live.keeper.is_at(path):
                self.show_home()
            elif self.may_leave(partial(self.open, path, then)):
                self._take_up(LiveCampaign.open(path))
            else:
                return
        except DamagedCampaign as damage:
            rescue = self._host.telling_refusals(partial(self._take_up_made, partial(rescued, damage)))
            self._host.notice.say(str(damage), {"Open what can be read": rescue}, trouble=True)
        except Refusal as refusal:
            if not isinstance(refusal, OpenElsewhere) and not path.exists():
                settings.forget_recent(str(path))
            self._host.notice.say(str(refusal), {"Open a campaign…": self.ask_to_open}, trouble=True)
        else:
            self._host.telling_refusals(then)()

    def _take_up_made(self, make: Callable[[], "LiveCampaign"]) -> None:
        if self.may_leave(partial(self._take_up_made, make)):
            self._take_up(make())

    def _take_up(self, live: "LiveCampaign") -> None:
        from recordsheet.ui.campaign.battles import Doors
        from recordsheet.ui.campaign.organiser import Organiser

        doors = Doors(self._saving.when_safe, self._forces.begin_battle, self._saving.open_wanted.emit, self.go_back)
        old, self.organiser = self.organiser, Organiser(self._host, live, doors)
        self.organiser.keeping.open_wanted.connect(lambda name: self.open(Path(name)))
        live.save()
        self.show_home()
        if old is not None:
            old.close()
        self.organiser.phones.resume()

    def resume(self) -> None:
        """Go back to the campaign, if its home was showing when the program stopped."""
        if self._was_at_home:
            self.open(Path(str(settings.recall("campaign"))))

    def show_home(self) -> None:
        from recordsheet.ui.campaign.home import CampaignHome

        assert self.organiser is not None
        self._host.view.sheet.settle()
        self._host.uncover()
        self._home = CampaignHome(self.organiser)
        self._home.drawn.connect(self._saving.shown)
        self._host.show_cover(self._home)
        self._home.take_caret()
        self.organiser.battles.offer_the_open_one()
        settings.remember("at_home", "yes")

    def go_home(self) -> None:
        """Go to this battle's campaign, or else to the one that was last open."""
        fixture, last = self._host.live.history.bookmark.fixture, settings.recall("campaign")
        if fixture is not None:
            self._go_to(fixture, lambda: None)
        elif self.organiser is not None:
            self.show_home()
        elif last:
            self.open(Path(str(last)))
        else:
            ways: Offers = {"New campaign…": self.new, "Open a campaign…": self.ask_to_open}
            self._host.notice.say("You have no campaign yet.", ways)

    def go_back(self) -> None:
        self._host.show_battle(self._host.live, self._host.view.script)
        if self._host.live.is_force:
            self._forces.show_panel()

    def _go_to(self, fixture: Fixture, then: Callable[[], object]) -> None:
        path = settings.place_of(fixture.campaign)
        if self.organiser is not None and self.organiser.live.campaign.id == fixture.campaign:
            self.show_home()
            then()
        elif path is not None and path.exists():
            self.open(path, then)
        else:
            text = (
                f"This battle belongs to {fixture.campaign_title}, which has not been opened here. When the battle is "
                f"over, send its file to the organiser: {self._host.live.keeper.path or 'save it first'}."
            )
            offers: Offers = {
                "Save as…": self._saving.ask_to_save,
                "Find the campaign…": partial(self.ask_to_open, then),
            }
            self._host.notice.say(text, offers)

    def carry_on(self) -> None:
        """Bring the battle into its campaign, or start one with its forces."""
        from recordsheet.ui.campaign.forms import ask_to_carry_on

        battle = self._host.live

        def bring_in() -> None:
            assert self.organiser is not None
            self.organiser.battles.bring_in([battle.history])

        def begin(live: "LiveCampaign") -> None:
            # From now on the battle knows its campaign, so a correction goes there too.
            battle.history.bookmark.fixture = next(iter(live.campaign.battles.values())).fixture
            battle.save()
            self._take_up(live)

        if not battle.battle.is_over:
            raise Refusal("this battle is not over. Finish it, or call time in the Battle menu.")
        if battle.history.bookmark.fixture is not None:
            self._go_to(battle.history.bookmark.fixture, bring_in)
        elif self.may_leave(self.carry_on):
            ask_to_carry_on(self._host, battle.history, battle.keeper.title, begin)

    def take_drop(self, paths: Sequence[Path]) -> bool:
        """Take the files that were dropped on the home, and say whether they were for it."""
        if self.home is None or any(map(is_a_campaign, paths)) or holds_a_game(paths[0]):
            return False
        if len(paths) == 1 and paths[0].suffix.lower() == ".toml":
            self._host.telling_refusals(self.home.organiser.add_from_file)(paths[0])
        else:
            self._host.telling_refusals(self.home.organiser.battles.bring_in)(paths)
        return True

    def may_leave(self, leave: Callable[[], object]) -> bool:
        return self.organiser is None or self.organiser.keeping.may_leave(leave)

    def stop(self) -> None:
        if self.organiser is not None:
            self._host.uncover()
            self.organiser.close()
            self.organiser = None
