"""The builder's form as rows: a tick, a choice or an amount on each."""

from collections.abc import Iterator
from typing import NamedTuple

from textual.content import Content

from upcard.engine.side_bets import SIDE_BETS
from upcard.game.builder.form import Draft, FormField
from upcard.game.settings import Setting
from upcard.terminal.toolkit.canvas import first_to_fit
from upcard.terminal.toolkit.text import BOLD, QUIET, column

_TICKS = ("false", "true")


class RuleRow(NamedTuple):
    group: str
    field: FormField
    setting: Setting
    item: str = ""  # the side bet on this row: each has a tick, and they share a field

    def typed_for(self, value: str) -> str:
        """What the field holds once this row has the value."""
        if not self.item:
            return value
        others = [it for it in self.field.value.split(",") if it and it != self.item]
        return ",".join([*others, self.item] if value == "true" else others)

    def text(self, width: int) -> Content:
        field, row = self.field, self.setting
        looks = [] if field.matters else [QUIET]
        if field.problem:
            looks = ["$up-bad"]
        if row.choices == _TICKS:
            tick = "[x]" if row.value == "true" else "[ ]"
            return column(f" {tick} {row.label}", width, *looks)
        label = column(f" {row.label} ", len(row.label) + 2, *looks)
        value, room = dict(field.choices).get(row.value, row.value), width - label.cell_length
        if field.kind == "text" and value[:1].isdigit():
            value = f"${value}"
        with_arrows = f"◂ {value} ▸ " if row.choices else f"{value} "
        value = first_to_fit(room, with_arrows, f"{value} ")
        return label + column(value.rjust(room), room, BOLD, *looks)


def rule_rows(draft: Draft) -> Iterator[RuleRow]:
    for section in draft.sections:
        for field in section.fields:
            if field.kind == "ticks":
                for item, words in field.choices:
                    value = "true" if item in field.value.split(",") else "false"
                    setting = Setting(item, words, SIDE_BETS[item].about, value, _TICKS)
                    yield RuleRow(field.label, field, setting, item)
            else:
                choices = _TICKS if field.kind == "tick" else tuple(dict(field.choices))
                setting = Setting(field.key, field.label, field.help, field.value, choices)
                yield RuleRow(section.title, field, setting)
