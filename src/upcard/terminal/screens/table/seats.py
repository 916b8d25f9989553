"""Choosing company: how many others, how many spots of one's own, and where to sit."""

from upcard.game.seat import Seat
from upcard.terminal.screens.form import FormPage
from upcard.terminal.screens.session import TerminalSession
from upcard.terminal.toolkit.keys import Shortcut


class SeatsPage(FormPage):
    heading = "Seats"

    def __init__(self, session: TerminalSession, seat: Seat) -> None:
        super().__init__(session)
        self._seat = seat
        self.offer(seat.company_choices())

    def keys(self) -> list[Shortcut]:
        _, *others = super().keys()
        return [Shortcut("enter", "Done", self.back), *others]

    def other_key(self, key: str) -> None:
        if key in self.chosen.choices:
            self.change(self.chosen.name, key)
        else:
            super().other_key(key)

    def change(self, name: str, value: str) -> None:
        self._seat.view()  # another window may have moved on
        self._seat.set_company(**{name: value})
        self.offer(self._seat.company_choices())
