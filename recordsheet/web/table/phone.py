"""One phone: its desk, the buttons that it has been shown, and its view as JSON."""

from collections.abc import Collection

from recordsheet.engine.actions.action import Action
from recordsheet.play.desks.desk import Desk
from recordsheet.play.desks.news import ReadyLine, ready_lines
from recordsheet.play.desks.pending_action import PendingAction
from recordsheet.play.desks.roles import Role
from recordsheet.play.forms.controls import Offer
from recordsheet.text.words import shortened, some
from recordsheet.web.table import views
from recordsheet.web.table.buttons import Buttons
from recordsheet.web.table.forms import encode_form
from recordsheet.web.table.role_encoder import RoleEncoder

_MOST_SIDES = 8


class Phone:
    def __init__(self, desk: Desk) -> None:
        self.desk, self.buttons = desk, Buttons(desk)
        self.commands = 0

    def view(self, shared: RoleEncoder, begun_by_others: Collection[int]) -> views.View:
        desk, overview, aliases = self.desk, self.desk.overview(), shared.aliases
        form = desk.moves.form()
        controls = [control for row in form.rows for control in row.controls] if form else []
        in_the_form = [each.action for each in controls if isinstance(each, Offer) and each.shown and each.enabled]

        def button(action: Action | None, label: str) -> views.Button | None:
            name = self.buttons.offer(action, label, aliases) if action and action not in in_the_form else ""
            return views.Button(name=name, label=label) if name else None

        # These stay in view, because the other side may move the turn on before this one has brought them on.
        reserves = [
            button(arrival, f"Bring on {some([desk.live.battle.unit(key).name for key in arrival.units], most=2)}")
            for arrival in overview.arrivals
        ]
        giving_up, fighting = desk.live.game_play.giving_up, overview.battle.standing_sides()
        give_up = [
            views.Button(
                name=self.buttons.offer(giving_up(side), "Give up", aliases), label=f"Give up for {shortened(side)}"
            )
            for side in [*filter(desk.role.acts_for, overview.battle.sides())][:_MOST_SIDES]
            if giving_up and side in fighting and not overview.battle.is_over
        ]
        return views.View(
            overview=shared.overview,
            commands=self.commands,
            tabs=[views.Tab(id=each.id, title=each.title) for each in desk.moves.advisors],
            form=encode_form(form, desk.moves, self.buttons, aliases) if form else None,
            waiting="" if form else desk.moves.waiting(),
            note=desk.moves.note(),
            back=desk.moves.back,
            next=button(desk.moves.next_step(form), overview.stage.next_label),
            ready=[self._ready(line, shared) for line in ready_lines(desk.live)],
            reserves=[*filter(None, reserves)],
            give_up=give_up,
            under_way=[
                _under_way(each, opens=desk.moves.turns_to(each, begun_by_others)) for each in overview.pending_actions
            ],
        )

    def _ready(self, line: ReadyLine, shared: RoleEncoder) -> views.Ready:
        role, withdraws = self.desk.role, self.desk.moves.is_ready_for(line.action)
        name = self.buttons.offer(line.action, line.label, shared.aliases)
        label = "Not ready" if withdraws else "Go on for all" if role.is_referee else line.label
        text = line.text
        if withdraws and (absent := [side for side in line.awaited if not shared.here.get(Role("side", side))]):
            text += f" No phone is in touch for {some([*map(shortened, absent)])}, so use {line.label} on the laptop."
        return views.Ready(
            text=text, button=views.Button(name=name, label=label) if name else None, withdraws=withdraws
        )

    def pressed(self, name: str, shared: RoleEncoder) -> Action:
        self.view(shared, ())  # After a restart, this is how it learns what it was shown.
        return self.buttons.pressed(name)


def _under_way(each: PendingAction, *, opens: bool) -> views.UnderWay:
    view = each.view
    return views.UnderWay(
        id=view.id,
        summary=view.summary,
        needs="" if view.trail else view.needs,
        thrown=[views.Throw(faces=roll.faces, outcome=roll.outcome) for roll in (*view.trail, *each.half_thrown)],
        warnings=each.warnings,
        status=each.status,
        waits_for=each.waits_for,
        question=each.question,
        is_ours=each.is_ours,
        can_cancel=each.can_cancel,
        can_apply=each.can_apply,
        back=each.questioner.back if each.questioner else "",
        can_change=bool(each.awaited) and opens,
        opens=opens,
    )
