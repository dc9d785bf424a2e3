"""A written game's terms between battles, which follow from its cost, its tracks and any advances that it names."""

from contextlib import suppress

from recordsheet.engine.state.between_battles import TOUGHER, BetweenBattles, Lesson, tougher
from recordsheet.games.written.rules.language.definition import AdvanceDefinition, Definition, NumberFigure
from recordsheet.games.written.rules.language.limits import LONGEST_TRACK
from recordsheet.games.written.rules.language.tracks import Track
from recordsheet.games.written.rules.language.usage import names_in
from recordsheet.games.written.rules.language.values import as_number, settled, shown
from recordsheet.games.written.rules.telling import places, title_of
from recordsheet.games.written.rules.unit import UnitSheet, WrittenUnit
from recordsheet.text.errors import Refusal
from recordsheet.text.messages import Message, list_of, say


def _tracks(unit: WrittenUnit) -> list[tuple[UnitSheet, str, Track]]:
    """Prices and histories are public, so they leave out secret tracks."""
    public = ((sheet, key) for sheet, key in places(unit) if not sheet.is_secret(key))
    return [(sheet, key, track) for sheet, key in public if isinstance(track := sheet.value(key), Track)]


def _lost_rows(unit: WrittenUnit) -> dict[int, str]:
    return {row.id: row.name for row in unit.rows if row.is_lost and not unit.usage.is_secret("", row.of)}


def _changed(sheet: UnitSheet, advance: AdvanceDefinition) -> tuple[WrittenUnit, Message] | None:
    """Change one figure as it was built, unless that would take it past its limits."""
    key, figure = advance.figure, sheet.figure(advance.figure)
    built = sheet.unit.undamaged().sheet.row(sheet.row_id).stored(key)
    old = built.size if isinstance(built, Track) else as_number(built)
    new = old + advance.by
    with suppress(Refusal):
        allowed = settled(figure, new) if isinstance(figure, NumberFigure) else max(1, min(new, LONGEST_TRACK))
        if allowed == new:
            effect = say("{figure} {old} to {new}", figure=title_of(sheet, key), old=shown(old), new=shown(new))
            return sheet.with_built(key, allowed), effect
    return None


def _lesson(unit: WrittenUnit, advance: AdvanceDefinition) -> Lesson[WrittenUnit] | None:
    effects = []
    for row_id in [row.id for row in unit.rows if row.of == advance.within] if advance.within else [0]:
        if changed := _changed(unit.sheet.row(row_id), advance):
            unit = changed[0]
            effects.append(changed[1])
    effect = say("{effects}", effects=list_of(effects, most=4))
    return Lesson(advance.name, effect, unit, advance.most) if effects else None


class Campaigning(BetweenBattles[WrittenUnit]):
    def __init__(self, definition: Definition) -> None:
        # Where every unit costs the same, that is usually 1.
        super().__init__(scale=1 if names_in(definition.cost) else 10)
        self._definition = definition

    def boxes(self, unit: WrittenUnit) -> tuple[int, int]:
        """A row with no track of its own, such as a gun, counts as one box."""
        tracks = _tracks(unit)
        bare = {row.id for row in unit.rows if not unit.usage.is_secret("", row.of)}
        bare -= {sheet.row_id for sheet, _, _ in tracks}
        lost = (_lost_rows(unit).keys() - _lost_rows(unit.undamaged()).keys()) & bare
        return sum(track.marked for *_, track in tracks) + len(lost), sum(track.size for *_, track in tracks) + len(
            bare
        )

    def wounds(self, before: WrittenUnit, after: WrittenUnit) -> str:
        if not after.survives:
            return super().wounds(before, after)
        was = {(sheet.row_id, key): track.marked for sheet, key, track in _tracks(before)}
        marked: dict[str, int] = {}
        for sheet, key, track in _tracks(after):
            title = sheet.figure(key).title
            marked[title] = marked.get(title, 0) + track.marked - was.get((sheet.row_id, key), 0)
        rows = [f"{name} lost" for row_id, name in _lost_rows(after).items() if row_id not in _lost_rows(before)]
        return ", ".join([*(f"{title} −{boxes}" for title, boxes in marked.items() if boxes > 0), *rows])

    def lessons(self, unit: WrittenUnit, who: int) -> list[Lesson[WrittenUnit]]:
        if self._definition.advances:
            return [lesson for advance in self._definition.advances if (lesson := _lesson(unit, advance))]
        return self._tougher(unit)

    def _tougher(self, unit: WrittenUnit) -> list[Lesson[WrittenUnit]]:
        """Lengthen the tracks that `out` names, since nothing says whether any other figure is better high or low."""
        vital, effects = names_in(self._definition.out) if self._definition.out else set(), []
        for sheet, key, track in _tracks(unit):
            size, effect = tougher(title_of(sheet, key), track.size)
            if key in vital and 0 < size <= LONGEST_TRACK:
                unit = unit.sheet.row(sheet.row_id).with_built(key, size)
                effects.append(effect)
        return [Lesson(TOUGHER, say("{effects}", effects=list_of(effects, most=4)), unit)] if effects else []
