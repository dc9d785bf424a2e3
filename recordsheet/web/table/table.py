"""The table is all the phones around one live battle. It makes their views, and carries out their commands."""

from collections.abc import Callable, Mapping
from functools import partial

import msgspec

from recordsheet.engine.actions.undo_request import AskToUndo
from recordsheet.engine.state.battle import Unit
from recordsheet.engine.state.record import kind_of
from recordsheet.files.library.library import Library
from recordsheet.play.desks.open_form import OddsQuestion
from recordsheet.play.games import UnitCommand
from recordsheet.play.preparing.edits import typed_edit
from recordsheet.play.session.change import Change
from recordsheet.play.session.live import LiveBattle
from recordsheet.sheets.boxes import Block
from recordsheet.sheets.pictures import set_up_picture
from recordsheet.sheets.screen import width_of
from recordsheet.text.errors import Refusal
from recordsheet.text.words import capital
from recordsheet.web import commands
from recordsheet.web.roles import Role
from recordsheet.web.table import sheets, views
from recordsheet.web.table.outlook import Outlook, Stamps
from recordsheet.web.table.phone import Phone
from recordsheet.web.table.receipts import Receipts

Seat = tuple[Role, str]
"""This is a role, and the id of one device that has its link."""

_ANY_WIDTH = 360.0


class Table:
    def __init__(self, live: LiveBattle, library: Library) -> None:
        self.live, self._library = live, library
        self.here: Mapping[Role, int] = {}
        """This is how many phones of each role are in touch."""
        self.listeners: list[Callable[[], object]] = []
        self.changes = 0
        """A view that was made at this count is still true."""
        self._phones: dict[Seat, Phone] = {}
        self._outlooks: dict[Role, Outlook] = {}
        self._stamps, self._receipts = Stamps(), Receipts(live.history.bookmark)
        live.listeners.append(self._follow)

    def leave(self) -> None:
        self.live.listeners.remove(self._follow)
        for seat in list(self._phones):
            self.forget(seat)

    def forget(self, seat: Seat) -> None:
        if seat in self._phones:
            self._phones.pop(seat).leave()

    def set_here(self, here: Mapping[Role, int]) -> None:
        self.here = here
        self._changed()

    def _follow(self, _: Change) -> None:
        self._changed()

    def _changed(self) -> None:
        self._outlooks.clear()
        self.changes += 1
        for listener in list(self.listeners):
            listener()

    def _phone(self, seat: Seat) -> Phone:
        if seat not in self._phones:
            self._phones[seat] = Phone(self.live, seat[0])
        return self._phones[seat]

    def _outlook(self, role: Role) -> Outlook:
        if role not in self._outlooks:
            self._outlooks[role] = Outlook(self.live, role, self.here, self._stamps)
        return self._outlooks[role]

    # What phones are shown

    def view(self, seat: Seat) -> str:
        phone = self._phone(seat)
        begun_by_others = {key for other in self._phones.values() if other is not phone for key in other.begun}
        return msgspec.json.encode(phone.view(self._outlook(phone.role), begun_by_others)).decode()

    def log(self, role: Role, before: int) -> views.Log:
        return self._outlook(role).log(before)

    def odds_question(self, seat: Seat) -> OddsQuestion | None:
        return self._phone(seat).odds_question(self._outlook(seat[0]))

    def picture(self) -> bytes:
        name = self.live.battle.scenario.picture
        if not name:
            raise Refusal("this battle has no picture of its set-up.")
        return set_up_picture(self.live.history.pictures.get(name))

    def figure_picture(self, role: Role, unit_id: int, is_dark: bool) -> bytes:
        battle = self._outlook(role).battle
        return sheets.figure_picture(self.live.game, battle, battle.unit(unit_id), is_dark=is_dark)

    def sheet_picture(self, role: Role, unit_id: int, width: float, is_dark: bool) -> bytes:
        return sheets.sheet_picture(self._sheet(role, unit_id, width)[1], is_dark=is_dark)

    def sheet(self, seat: Seat, unit_id: int, width: float) -> views.Sheet:
        unit, sheet = self._sheet(seat[0], unit_id, width)
        buttons = []
        for command in self.live.game_play.commands if seat[0].acts_for(unit.side) else ():
            if isinstance(command, UnitCommand) and command.menu == "unit" and command.applies_to(unit):
                name = self._phone(seat).buttons.offer(command.action(self.live.battle, unit))
                buttons.append(views.Button(name=name, label=command.text))
        figures = self._figures(seat[0], unit, sheet)
        return views.Sheet(width=width_of(sheet), height=sheet.height, figures=figures, buttons=buttons)

    def _sheet(self, role: Role, unit_id: int, width: float) -> tuple[Unit, Block]:
        battle = self._outlook(role).battle
        unit = battle.unit(unit_id)
        return unit, sheets.laid_out(self.live.game, battle, unit, width)

    def _figures(self, role: Role, unit: Unit, sheet: Block) -> list[views.Figure]:
        battle = self._outlook(role).battle
        return sheets.figures_on(self.live.game, battle, unit, sheet, is_ours=role.acts_for(unit.side))

    # What phones may do

    def carry_out(self, seat: Seat, sender: str, number: int, command: commands.Command) -> str:
        """Give the sentence that refuses a command, or nothing. A repeat gets what the first got."""
        saves = not isinstance(command, commands.FormCommand)
        return self._receipts.once(sender, number, partial(self._carry_out, seat, command), saves=saves)

    def _carry_out(self, seat: Seat, command: commands.Command) -> None:
        role, outlook = seat[0], self._outlook(seat[0])
        if role.kind == "spectator":
            raise Refusal("a spectator only watches.")
        if isinstance(command, commands.FormCommand):
            self._phone(seat).fill_in(command, outlook)
        elif isinstance(command, commands.Press):
            self._phone(seat).press(command, outlook)
        elif isinstance(command, commands.Reply):
            self._reply(outlook, command)
        elif isinstance(command, commands.Undo):
            self._undo(role, outlook, command)
        elif isinstance(command, commands.Mark):
            self._mark(role, command)
        else:
            self._end(seat, outlook, command)

    def _reply(self, outlook: Outlook, command: commands.Reply) -> None:
        for watched in outlook.watched:
            if watched.view.question is not None and watched.view.question.name == command.question:
                watched.reply(command)
                return
        raise Refusal("that has been answered already, or is no longer asked.")

    def _end(self, seat: Seat, outlook: Outlook, command: commands.Apply | commands.Cancel) -> None:
        shown = next((each.view for each in outlook.watched if each.view.id == command.pending), None)
        if shown is None:
            raise Refusal("that has already been finished or cancelled.")
        if not shown.is_ours:
            raise Refusal("only whoever began that can end it.")
        if isinstance(command, commands.Apply):
            if not shown.can_apply:
                raise Refusal("that still needs an answer.")
            self.live.pending.finish(command.pending)
        elif shown.can_cancel:
            action = self.live.game.action(self.live.under_way[command.pending].action)
            self.live.pending.cancel(command.pending, seat[0].by)
            self._phone(seat).go_back_to(action, self._outlook(seat[0]))
        else:
            raise Refusal("another side has played its part in that, so only the laptop can cancel it.")

    def _undo(self, role: Role, outlook: Outlook, command: commands.Undo) -> None:
        undoable = outlook.undoable()
        if undoable is None or undoable.revision != command.revision:
            raise Refusal(
                "only your own last entry can be undone, while nothing has followed it. The laptop can correct any."
            )
        if not undoable.asks:
            self.live.take_back(role.by)
        elif not any(each.pending.action["do"] == kind_of(AskToUndo) for each in outlook.watched):
            text = self.live.history[-1].text
            self.live.pending.declare(AskToUndo(side=role.side, revision=command.revision, text=text), role.by)

    def _mark(self, role: Role, command: commands.Mark) -> None:
        live = self.live
        unit, sheet = self._sheet(role, command.unit, _ANY_WIDTH)
        figure = next((each for each in self._figures(role, unit, sheet) if each.key == command.field), None)
        if figure is None or not figure.can_mark:
            raise Refusal("that is not a figure which this phone may mark.")
        if figure.text != command.was:
            raise Refusal(f"{capital(figure.label)} has just changed to {figure.text or 'a blank'}, and is left so.")
        live.play(typed_edit(live.game, self._library, live.battle, unit.id, figure.key, command.text), role.by)
