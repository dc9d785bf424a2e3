"""What the home's buttons and menus do to the open campaign."""

from collections.abc import Callable
from functools import partial
from pathlib import Path

from recordsheet.campaign.chronicle import story_of
from recordsheet.campaign.live import LiveCampaign
from recordsheet.campaign.organising import ending
from recordsheet.engine.log.history import History
from recordsheet.engine.state.battle import Battle
from recordsheet.engine.state.hidden import as_known_to_all
from recordsheet.files.disk import file_name
from recordsheet.files.games import files_for
from recordsheet.files.scripts.forces import write_force
from recordsheet.files.scripts.opening import identify
from recordsheet.files.scripts.script import Script
from recordsheet.text.errors import Refusal
from recordsheet.ui.battle.rules_dialog import RulesDialog
from recordsheet.ui.campaign.battles import Battles, Doors
from recordsheet.ui.campaign.forms import ask_for_a_title
from recordsheet.ui.campaign.hand_edits import HandEditor, scratch_battle
from recordsheet.ui.campaign.joining import JoinDialog
from recordsheet.ui.campaign.keeping import Keeping
from recordsheet.ui.campaign.pairing import PairingDialog
from recordsheet.ui.campaign.rates import RatesDialog
from recordsheet.ui.campaign.recruiting import RecruitDialog
from recordsheet.ui.host import Host
from recordsheet.ui.phones.campaign_button import PhonesButton
from recordsheet.ui.widgets.dialogs import ask_to_open, ask_to_save, present

_FORCES = "Forces (*.toml)"


class Organiser:
    def __init__(self, host: Host, live: LiveCampaign, doors: Doors) -> None:
        self.host, self.live, self.doors = host, live, doors
        self.battles, self.keeping = Battles(host, live, doors), Keeping(host, live)
        self.phones = PhonesButton(live, host.library)
        """It outlasts the home, so that sharing goes on while a battle is showing."""
        self.phones.troubled.connect(lambda text: host.tell(text, trouble=True))
        self.put_phones_away()

    def put_phones_away(self) -> None:
        self.phones.setParent(self.host)
        self.phones.hide()

    def close(self) -> None:
        self.phones.stop()
        self.phones.deleteLater()
        self.keeping.close()

    def safely(self, command: Callable[[], object]) -> Callable[[], None]:
        return self.host.telling_refusals(command)

    def add_player(self, name: str = "", force: Script | None = None) -> None:
        def from_file(typed: str) -> None:
            ask_to_open(
                self.host, "Force", _FORCES, self.host.telling_refusals(partial(self.add_from_file, name=typed))
            )

        present(JoinDialog(self.host, self.live, self.host.library, from_file, name, force))

    def add_from_file(self, path: Path, name: str = "") -> None:
        found = identify(str(path), self.host.library)
        if not isinstance(found, Script):
            raise Refusal(f"{path} is not a force.")
        if len(found.start.sides()) > 1:
            self.battles.plan(scenario=found)
        else:
            self.add_player(name, found)

    def pair_round(self) -> None:
        self.live.pair_round()

    def end(self) -> None:
        self.live.record(ending(self.live.campaign))

    def reopen(self) -> None:
        self.live.strike(self.live.campaign.ended)

    def change_pairings(self) -> None:
        if not self.live.campaign.rounds:
            raise Refusal("no round has been paired yet.")
        present(PairingDialog(self.host, self.live, self.live.campaign.rounds[-1]))

    def rates(self) -> None:
        present(RatesDialog(self.host, self.live))

    def house_rules(self) -> None:
        campaign = self.live.campaign
        scratch = scratch_battle(campaign.game, campaign.game.battle_type(house_rules=campaign.house_rules))
        dialog = RulesDialog(self.host, scratch)
        dialog.setWindowTitle(f"{campaign.title}: house rules for the battles to come")
        dialog.accepted.connect(self.safely(lambda: self.live.set_house_rules(scratch.battle.house_rules)))
        present(dialog)

    def retitle(self) -> None:
        ask_for_a_title(self.host, self.live)

    def post_story(self) -> None:
        from recordsheet.ui.campaign.posting import show_story  # Printing is slow to load.

        show_story(self.host, story_of(self.live.campaign), self.host.tell)

    def recruit(self, player_id: str) -> None:
        present(RecruitDialog(self.host, self.live, self.host.library, player_id))

    def _force(self, player_id: str, with_secrets: bool) -> Battle:
        force = self.live.campaign.force_of(player_id)
        force = force if with_secrets else as_known_to_all(force)
        if not force.units:
            raise Refusal("this force has no units. Recruit some first.")
        return force

    def edit_by_hand(self, player_id: str, unit_id: int | None, with_secrets: bool) -> None:
        force = self._force(player_id, with_secrets)
        present(HandEditor(self.host, self.live, self.host.library, player_id, force, unit_id))

    def print_force(self, player_id: str, with_secrets: bool) -> None:
        from recordsheet.ui.paper.print_dialog import print_sheets

        campaign, force = self.live.campaign, self._force(player_id, with_secrets)
        print_sheets(
            self.host, campaign.player(player_id).force, History(campaign.game, force), force, None, self.host.tell
        )

    def export_force(self, player_id: str) -> None:
        campaign = self.live.campaign
        title, force = campaign.player(player_id).force, campaign.force_of(player_id)

        def save(path: Path) -> None:
            units = list(force.units.values())
            write_force(path, files_for(campaign.game.key), title, units, battles=force.past_battles)
            self.host.tell(f"{path} holds {title}, with its record and any hidden reserves.")

        ask_to_save(self.host, "Save the force", _FORCES, f"{file_name(title)}.toml", self.host.telling_refusals(save))
