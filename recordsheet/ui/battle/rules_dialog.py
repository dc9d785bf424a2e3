"""This battle's house rules, and every assumption that the game makes."""

from itertools import groupby
from typing import Literal, get_args

from PySide6.QtWidgets import QDialog, QStackedLayout, QWidget

from recordsheet.engine.actions.edits import SetHouseRule
from recordsheet.engine.state.battle import HouseRules
from recordsheet.engine.state.effects import field_types
from recordsheet.engine.state.fields import shown
from recordsheet.files.library.club_rules import save_default
from recordsheet.play.session.live import LiveBattle
from recordsheet.text.errors import Refusal, at
from recordsheet.text.reading import read
from recordsheet.ui.battle.table_rules import TableRulesPage
from recordsheet.ui.widgets.controls import Button, Label, Segments, TextField, TickBox
from recordsheet.ui.widgets.dialogs import fit_within
from recordsheet.ui.widgets.layouts import STRETCH, Part, across, down, holding, scrolling

RulesPage = Literal["House rules", "Modifiers and markers", "Assumptions"]


class RulesDialog(QDialog):
    def __init__(self, parent: QWidget, live: LiveBattle, page: RulesPage = "House rules") -> None:
        super().__init__(parent)
        self.setWindowTitle(f"{live.game.title}: house rules and assumptions")
        self._live = live
        self._controls: dict[str, TickBox | TextField] = {}
        self.message = Label(wrap=True)
        self._table_rules, titles = TableRulesPage(live.battle.house_rules, live.game.plus_makes), get_args(RulesPage)
        tabs, pages = Segments("Page", dict(enumerate(titles)), look="tab"), QStackedLayout()
        pages.addWidget(scrolling(self._rules_page()))
        pages.addWidget(scrolling(self._table_rules))
        pages.addWidget(scrolling(self._assumptions_page()))
        tabs.chosen.connect(lambda: pages.setCurrentIndex(tabs.value()))
        tabs.set_value(titles.index(page))
        pages.setCurrentIndex(titles.index(page))
        keep = Button("Save as our default", self._save_default, hint="New battles will start with these house rules")
        buttons = across(keep, STRETCH, Button("Apply", self._apply, look="primary"), Button("Cancel", self.reject))
        self.setLayout(down(tabs, (pages, 1), self.message, buttons, margin=12))
        fit_within(self, parent, 680, 660)

    def _rules_page(self) -> QWidget:
        rows = []
        for rule in self._live.game.house_rules:
            value = getattr(self._live.battle.house_rules, rule.key)
            if isinstance(value, bool):
                box = self._controls[rule.key] = TickBox(rule.title)
                box.setChecked(value)
                head = across(box, STRETCH)
            else:
                field = self._controls[rule.key] = TextField(rule.title)
                field.setText(shown(value).replace(",", ""))
                head = across((Label(rule.title), 1), (field, 1), margin=(4, 0))
            rows.append(
                down(head, across(Label(rule.explanation, tone="soft", size=12, wrap=True), margin=(30, 0)), gap=0)
            )
        return holding(down(*rows, STRETCH, gap=8, margin=4))

    def _assumptions_page(self) -> QWidget:
        opening = "We do not have the whole rulebook. These rules fill the gaps: they are ours, not the publisher's."
        rows: list[Part] = [Label(opening, wrap=True)]
        for topic, assumptions in groupby(self._live.game.assumptions, lambda assumption: assumption.topic):
            rows.append(Label(topic, bold=True, size=15))
            rows += [
                across(
                    (Label(one.rule, wrap=True), 3), (Label(one.otherwise, tone="soft", size=12, wrap=True), 2), gap=14
                )
                for one in assumptions
            ]
        return holding(down(*rows, STRETCH, gap=8, margin=4))

    def _chosen(self) -> HouseRules:
        rules = self._live.battle.house_rules
        for key, control in self._controls.items():
            typed = control.isChecked() if isinstance(control, TickBox) else control.text().replace(",", " ").split()
            with at(control.accessibleName()):
                rules = rules.but(**{key: read(field_types(rules.__class__)[key], typed)})
        return self._table_rules.added_to(rules)

    def _apply(self) -> None:
        try:
            chosen = self._chosen()
            for change in self._table_rules.changes():
                self._live.play(change)
        except Refusal as refusal:
            self.message.say(str(refusal), "bad")
            return
        for key in self._controls:
            if getattr(chosen, key) != getattr(self._live.battle.house_rules, key):
                self._live.play(SetHouseRule(rule=key, value=getattr(chosen, key)))
        self.accept()

    def _save_default(self) -> None:
        try:
            save_default(self._live.game, self._chosen())
            self.message.say("New battles will start with these house rules.", "good")
        except Refusal as refusal:
            self.message.say(str(refusal), "bad")
