"""The table is all the phones around one live battle. It makes their views, and carries out their commands."""

from functools import partial

import msgspec

from recordsheet.engine.state.battle import Unit
from recordsheet.files.library.library import Library
from recordsheet.play.desks.desk import Desk
from recordsheet.play.desks.open_form import OddsQuestion
from recordsheet.play.desks.overview import SharedOverviews
from recordsheet.play.desks.roles import Role
from recordsheet.play.games import REVEAL, UnitCommand
from recordsheet.play.preparing.edits import typed_edit
from recordsheet.play.session.change import Change
from recordsheet.play.session.live import LiveBattle
from recordsheet.sheets.boxes import Block
from recordsheet.sheets.pictures import set_up_picture
from recordsheet.sheets.screen import width_of
from recordsheet.text.errors import Refusal
from recordsheet.text.words import capital
from recordsheet.web import commands
from recordsheet.web.table import forms, sheets, views
from recordsheet.web.table.gathering import Gathering, Seat
from recordsheet.web.table.phone import Phone
from recordsheet.web.table.receipts import Receipts
from recordsheet.web.table.role_encoder import RoleEncoder, Stamps

_ANY_WIDTH = 360.0


class Table(Gathering[commands.Command]):
    def __init__(self, live: LiveBattle, library: Library) -> None:
        super().__init__()
        self.live, self._library = live, library
        self._phones: dict[Seat, Phone] = {}
        self._overviews = SharedOverviews(live)
        self._encoders: dict[Role, RoleEncoder] = {}
        self._stamps: dict[Role, Stamps] = {}
        self._receipts = Receipts(live.history.bookmark)
        live.listeners.append(self._follow)

    def leave(self) -> None:
        self.live.listeners.remove(self._follow)
        self._overviews.close()
        for seat in list(self._phones):
            self.forget(seat)

    def forget(self, seat: Seat) -> None:
        if seat in self._phones:
            self._phones.pop(seat).desk.leave()

    def _follow(self, _: Change) -> None:
        self._changed()

    def _changed(self) -> None:
        self._encoders.clear()
        super()._changed()

    def _phone(self, seat: Seat) -> Phone:
        if seat not in self._phones:
            self._phones[seat] = Phone(Desk(self.live, seat[0], shared=self._overviews))
        return self._phones[seat]

    def _encoder(self, role: Role) -> RoleEncoder:
        if role not in self._encoders:
            stamps = self._stamps.setdefault(role, {})
            self._encoders[role] = RoleEncoder(self.live, role, self._overviews[role], self.here, stamps)
        return self._encoders[role]

    # What phones are shown

    def view(self, seat: Seat) -> str:
        phone = self._phone(seat)
        begun_by_others = {
            key for other in self._phones.values() if other is not phone for key in other.desk.moves.begun
        }
        view = phone.view(self._encoder(seat[0]), begun_by_others)
        return msgspec.json.encode(view, order="deterministic").decode()

    def log(self, role: Role, before: int) -> views.Log:
        return self._encoder(role).log(before)

    def odds_question(self, seat: Seat) -> OddsQuestion | None:
        form = self._phone(seat).desk.moves.form()
        return form.odds_question() if form else None

    def picture(self) -> bytes:
        name = self.live.battle.scenario.picture
        if not name:
            raise Refusal("this battle has no picture of its set-up.")
        return set_up_picture(self.live.history.pictures.get(name))

    def figure_picture(self, role: Role, alias: int, is_dark: bool) -> bytes:
        battle = self._overviews[role].battle
        return sheets.figure_picture(self.live.game, battle, self._encoder(role).aliases.unit(alias), is_dark=is_dark)

    def sheet_picture(self, role: Role, alias: int, width: float, is_dark: bool) -> bytes:
        return sheets.sheet_picture(self._sheet(role, alias, width)[1], is_dark=is_dark)

    def sheet(self, seat: Seat, alias: int, width: float) -> views.Sheet:
        unit, sheet = self._sheet(seat[0], alias, width)
        buttons = []
        for command in (*self.live.game_play.commands, REVEAL) if seat[0].acts_for(unit.side) else ():
            if isinstance(command, UnitCommand) and command.menu == "unit" and command.applies_to(unit):
                action = command.action(self.live.battle, unit)
                name = self._phone(seat).buttons.offer(action, command.text, self._encoder(seat[0]).aliases)
                buttons.append(views.Button(name=name, label=command.text))
        figures = self._figures(seat[0], unit, sheet)
        return views.Sheet(width=width_of(sheet), height=sheet.height, figures=figures, buttons=buttons)

    def _sheet(self, role: Role, alias: int, width: float) -> tuple[Unit, Block]:
        battle = self._overviews[role].battle
        unit = self._encoder(role).aliases.unit(alias)
        return unit, sheets.laid_out(self.live.game, battle, unit, width)

    def _figures(self, role: Role, unit: Unit, sheet: Block) -> list[views.Figure]:
        battle = self._overviews[role].battle
        return sheets.figures_on(self.live.game, battle, unit, sheet, is_ours=role.acts_for(unit.side))

    # What phones may do

    def carry_out(self, seat: Seat, sender: str, number: int, command: commands.Command) -> str:
        saves = not isinstance(command, commands.FormCommand)
        return self._receipts.once(sender, number, partial(self._carry_out, seat, command), saves=saves)

    def _carry_out(self, seat: Seat, command: commands.Command) -> None:
        role, phone = seat[0], self._phone(seat)
        moves = phone.desk.moves
        if role.kind == "spectator":
            raise Refusal("a spectator only watches.")
        turn = self.live.game.moment(self.live.battle).number
        if isinstance(command, commands.Choose | commands.Fill) and command.turn not in {None, turn}:
            raise Refusal("play has moved on since that form was shown, so nothing was entered.")
        match command:
            case commands.Show() | commands.Choose() | commands.Fill():
                with moves.choosing(command.form) as form:
                    if isinstance(command, commands.Choose):
                        forms.choose(form, command, self._encoder(role).aliases)
                    elif isinstance(command, commands.Fill):
                        forms.fill(form, command)
            case commands.Press():
                moves.declare(phone.pressed(command.button, self._encoder(role)), app_rolls=command.app_rolls)
            case commands.Withdraw():
                moves.withdraw(phone.pressed(command.button, self._encoder(role)))
            case commands.Answer():
                moves.asked(command.question).answer(command.values)
            case commands.Roll():
                moves.asked(command.question).roll(command.values, command.tens)
            case commands.Count():
                moves.asked(command.question).set_count(command.count)
            case commands.Back():
                moves.go_back(command.question)
            case commands.Apply():
                moves.apply(command.pending)
            case commands.Cancel():
                moves.cancel(command.pending)
            case commands.Undo():
                moves.undo(command.revision)
            case commands.Redo():
                moves.redo(command.revision)
            case commands.Mark():
                self._mark(role, command)
            case commands.Solo():
                if self.live.dealer is None:
                    raise Refusal("Recordsheet plays no side of this battle.")
                self.live.dealer.answer(command.card, command.key, dict(command.details), command.typed)
        phone.commands += 1

    def _mark(self, role: Role, command: commands.Mark) -> None:
        live = self.live
        unit, sheet = self._sheet(role, command.unit, _ANY_WIDTH)
        figure = next((each for each in self._figures(role, unit, sheet) if each.key == command.field), None)
        if figure is None or not figure.can_mark:
            raise Refusal("that is not a figure which this phone may mark.")
        if figure.text != command.was:
            raise Refusal(f"{capital(figure.label)} has just changed to {figure.text or 'a blank'}, and is left so.")
        live.play(typed_edit(live.game, self._library, live.battle, unit.id, figure.key, command.text), role.by)
