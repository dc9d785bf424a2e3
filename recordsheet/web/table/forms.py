"""Encodes a form for a phone, with aliases in place of its values, and decodes the phone's choices."""

from collections.abc import Sequence
from typing import Any

from msgspec.structs import replace

from recordsheet.play.desks.moves import Moves
from recordsheet.play.desks.open_form import OpenForm
from recordsheet.play.desks.redactor import covered_form
from recordsheet.play.forms.controls import Control, Item, Note, Offer, OneOf, Option, Row, SomeOf, Switch, Text
from recordsheet.text.errors import Refusal
from recordsheet.web.commands import Choose, Fill
from recordsheet.web.table import views
from recordsheet.web.table.aliases import Aliases
from recordsheet.web.table.buttons import Buttons

_UNCHOSEN = (Note, Item, Offer)


def encode_form(form: OpenForm, moves: Moves, buttons: Buttons, aliases: Aliases) -> views.Form:
    view = covered_form(form.view(), form.advisor)
    rows = []
    for row in view.rows:
        controls = [_encoded(control, buttons, aliases) for control in row.controls if control.shown]
        if any(controls):
            rows.append(Row([*filter(None, controls)], row.boxed, below=row.below))
    proposal, go = moves.proposal(form, view), None
    if proposal.action is not None:
        choices = [
            _choice_in(control) for row in rows for control in row.controls if not isinstance(control, _UNCHOSEN)
        ]
        go = views.Button(
            name=buttons.offer(proposal.action, (view.id, choices), aliases),
            label=moves.label_for(form, proposal.action),
        )
    return views.Form(
        id=view.id,
        title=view.title,
        rows=rows,
        warnings=proposal.warnings,
        says=proposal.says,
        go=go,
        missing=view.missing,
        has_dice=proposal.has_dice,
        touched=view.touched,
    )


def choose(form: OpenForm, command: Choose, aliases: Aliases) -> None:
    control = form.control(command.control)
    options = control.options if isinstance(control, OneOf | SomeOf) else ()
    option = dict(zip(aliases.of_options(options), options, strict=True)).get(command.option)
    if option is None:
        raise Refusal(f"{control.label}: that is no longer one of the choices.")
    if not isinstance(control, SomeOf) or (option.value in control.ticked) != command.on:
        form.choose(control.id, option.value)


def fill(form: OpenForm, command: Fill) -> None:
    control = form.control(command.control)
    if not isinstance(control, Text | Switch):
        raise Refusal(f"{control.label} is not something to fill in.")
    form.choose(control.id, command.text)


def _encoded(control: Control, buttons: Buttons, aliases: Aliases) -> Control | None:
    match control:
        case OneOf(options=[only]) if only.value == control.value and not only.unit:
            return None  # There is nothing to choose, and a phone has no room to spare.
        case OneOf() if control.options:
            options = _options(control.options, aliases)
            value = next((sent.value for own, sent in options if own == control.value), None)
            merged = _one_for_each_name([sent for _, sent in options], value)
            return OneOf(control.id, control.label, options=merged, value=value, look=control.look)
        case SomeOf() if control.options:
            options = _options(control.options, aliases)
            ticked = frozenset(sent.value for own, sent in options if own in control.ticked)
            boxes = [sent for _, sent in options]
            return SomeOf(control.id, control.label, enabled=control.enabled, options=boxes, ticked=ticked)
        case Offer() if control.action is not None and control.enabled:
            name = buttons.offer(control.action, (control.label, control.hint), aliases)
            return (
                Offer(name, control.label, text=control.text, look=control.look, stands_in=control.stands_in)
                if name
                else None
            )
        case Note() if control.text.strip():
            return control
        case Switch() | Text() | Item():
            return control
    return None


def _options(options: Sequence[Option[Any]], aliases: Aliases) -> list[tuple[object, Option[str]]]:
    """Pair each option's own value with the option that a phone is sent."""
    return [
        (each.value, Option(alias, each.label, each.name, aliases.of(each.unit), each.is_likely))
        for each, alias in zip(options, aliases.of_options(options), strict=True)
    ]


def _one_for_each_name(options: Sequence[Option[str]], value: str | None) -> list[Option[str]]:
    """Options that share a name differ only in what another control chooses, as a crew's seats do."""
    first_with: dict[str, Option[str]] = {}
    for option in options:
        name = option.name or option.value
        first = first_with.setdefault(name, option)
        if option.value == value:
            first_with[name] = replace(first, value=option.value)
    return [replace(each, label=each.name or each.label, name="") for each in first_with.values()]


def _choice_in(control: Control) -> Control:
    """Leave out the options, which change as others play."""
    return replace(control, options=()) if isinstance(control, OneOf | SomeOf) else control
