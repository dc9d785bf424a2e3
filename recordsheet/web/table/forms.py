"""Turns an advisor's form into what a phone draws, and a phone's choices back into the advisor's."""

from collections.abc import Sequence

import msgspec

from recordsheet.engine.dice.requests import Roll
from recordsheet.play.desks.open_form import OpenForm
from recordsheet.play.desks.redactor import covered_form
from recordsheet.play.forms.controls import Control, Item, Note, Number, Offer, OneOf, Option, Row, SomeOf, Switch, Text
from recordsheet.text.errors import Refusal
from recordsheet.web.commands import Choose, Fill
from recordsheet.web.table import views
from recordsheet.web.table.buttons import Buttons


def form_view(form: OpenForm, buttons: Buttons) -> views.Form:
    view, draft, advisor = covered_form(form.view(), form.advisor), form.draft, form.advisor
    warnings, says, go, has_dice = view.warnings, view.prompt.text, None, False
    if draft is not None and not buttons.may_play(draft.action):
        warnings, says = (), "That is not your side's to play."
    elif draft is not None:
        go = views.Button(name=buttons.offer(draft.action), label=advisor.verb)
        if form.sealed:
            says = form.sealed
        elif advisor.awaited(advisor.battle, draft.action):
            warnings, says = (), ""  # What follows depends on the other sides' parts.
        elif draft.request is not None:
            summary, needs = advisor.summary(draft), advisor.needs(draft)
            says, has_dice = f"{summary}, needing {needs}" if needs else summary, isinstance(draft.request, Roll)
    rows = [row for row in (_row(row, buttons) for row in view.rows) if row.controls]
    return views.Form(
        title=view.title,
        rows=rows,
        warnings=warnings,
        says=says,
        go=go,
        missing=view.missing,
        has_dice=has_dice,
        touched=view.touched,
    )


def choose(form: OpenForm, command: Choose) -> None:
    control = _control_named(form, command.control)
    options = control.options if isinstance(control, OneOf | SomeOf) else ()
    option = next((option for option in options if _id(option.value) == command.option), None)
    if option is None:
        raise Refusal(f"{control.label}: that is no longer one of the choices.")
    if not isinstance(control, SomeOf) or (option.value in control.ticked) != command.on:
        form.choose(control.key, option.value)


def fill(form: OpenForm, command: Fill) -> None:
    control = _control_named(form, command.control)
    if not isinstance(control, Text | Switch):
        raise Refusal(f"{control.label} is not something to fill in.")
    form.choose(control.key, command.text)


def _control_named(form: OpenForm, key: str) -> Control:
    try:
        return form.control(key)
    except Refusal:
        # Its own words would suggest the names of the other controls, and those may be secret.
        raise Refusal("that is no longer on the form.") from None


def _id(value: object) -> str:
    return msgspec.json.encode(value).decode()


def _row(row: Row, buttons: Buttons) -> views.Row:
    controls = [_control(control, buttons) for control in row.controls if control.shown]
    return views.Row(controls=[each for each in controls if each is not None], boxed=row.boxed, below=row.below)


def _control(control: Control, buttons: Buttons) -> views.Control | None:
    key, label, is_disabled = control.key, control.label, not control.enabled
    match control:
        case OneOf(options=[only]) if only.value == control.value and not only.unit:
            return None  # There is nothing to choose, and a phone has no room to spare.
        case OneOf() if control.options:
            options, chosen = _one_for_each_name(control.options, control.value), [_id(control.value)]
            return views.Control(kind="one", key=key, label=label, look=control.look, options=options, chosen=chosen)
        case SomeOf() if control.options:
            options, chosen = [*map(_option, control.options)], [*map(_id, control.chosen())]
            return views.Control(
                kind="some", key=key, label=label, options=options, chosen=chosen, is_disabled=is_disabled
            )
        case Switch():
            return views.Control(kind="switch", key=key, label=label, text="yes" if control.on else "no")
        case Number():
            text, placeholder, look = control.text, control.placeholder, "" if control.signed else "unsigned"
            return views.Control(kind="number", key=key, label=label, text=text, placeholder=placeholder, look=look)
        case Text():
            return views.Control(kind="text", key=key, label=label, text=control.text, placeholder=control.placeholder)
        case Note() if control.text.strip():
            return views.Control(
                kind="note", key=key, label=label, text=control.text, look=control.look, tone=control.tone
            )
        case Item():
            text = " ".join(filter(None, [control.state, control.detail]))
            return views.Control(kind="item", key=key, label=label, text=text, tone=control.tone)
        case Offer() if control.action is not None and control.enabled and (name := buttons.offer(control.action)):
            return views.Control(kind="offer", key=key, label=label, text=control.text, look=control.look, button=name)
    return None


def _option(option: Option[object]) -> views.Option:
    return views.Option(
        id=_id(option.value), label=option.label, name=option.name, unit=option.unit, is_unlikely=not option.is_likely
    )


def _one_for_each_name(options: Sequence[Option[object]], value: object) -> list[views.Option]:
    """Options that share a name differ only in what another control chooses, as a crew's seats do."""
    first_with: dict[object, Option[object]] = {}
    for option in options:
        name = option.name or option.value
        first = first_with.setdefault(name, option)
        if option.value == value:
            first_with[name] = msgspec.structs.replace(first, value=value)
    return [
        views.Option(id=_id(each.value), label=each.name or each.label, unit=each.unit, is_unlikely=not each.is_likely)
        for each in first_with.values()
    ]
