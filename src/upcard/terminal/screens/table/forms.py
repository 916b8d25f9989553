"""What is set between rounds: the seats, and the side bets."""

from concurrent.futures import Future

from textual.geometry import Region

from upcard.game.coach.advice import Advice
from upcard.game.seat import Seat
from upcard.game.settings import Setting
from upcard.game.view.chips import CHIPS
from upcard.game.view.model import SideOffer, Stake, View
from upcard.terminal.screens.form import FormPage
from upcard.terminal.screens.session import TerminalSession
from upcard.terminal.toolkit.canvas import Canvas, centred
from upcard.terminal.toolkit.keys import Shortcut
from upcard.terminal.toolkit.palette import GOLD, MUTED, RULE, TEXT

_NONE = "none"


class SeatsPage(FormPage):
    """Choosing company: how many others, how many spots of one's own, and where to sit."""

    heading = "Seats"

    def __init__(self, session: TerminalSession, seat: Seat) -> None:
        super().__init__(session)
        self._seat = seat
        self.show_rows(seat.company_choices())

    def keys(self) -> list[Shortcut]:
        _change, *others = super().keys()
        return [Shortcut("enter", "Done", self.back), *others]

    def other_key(self, key: str) -> None:
        if key in self.chosen.choices:
            self.change(self.chosen.name, key)
        else:
            super().other_key(key)

    def change(self, name: str, value: str) -> None:
        self._seat.view()  # another window may have moved on
        self._seat.set_company(**{name: value})
        self.show_rows(self._seat.company_choices())


class SideBetsPage(FormPage):
    """Making side bets, with their pays and the coach's word on what they cost."""

    heading = "Side bets"

    def __init__(self, session: TerminalSession, seat: Seat, advice: Future[Advice]) -> None:
        super().__init__(session)
        self._seat = seat
        self._advice: Advice | None = None
        self.when_done(advice, self._show_advice)
        self._show_bets(seat.view())

    def keys(self) -> list[Shortcut]:
        _change, *others = super().keys()
        done = Shortcut("enter", "Done", self.back)
        return [done, Shortcut("0-9", "Type an amount", self.ask), *others]

    def other_key(self, key: str) -> None:
        if key in tuple("0123456789$"):
            self.ask().paste(key)
        else:
            super().other_key(key)

    def change(self, name: str, value: str) -> None:
        self._seat.view()  # another window may have moved on
        self._show_bets(self._seat.set_sides({name: "" if value == _NONE else value}))

    def paint(self, canvas: Canvas) -> Region:
        area = centred(self.draw_frame(canvas, self.heading), 76, 20)
        offer, count = self._offers[self.widget.index], len(self._offers)
        canvas.text(area.x, area.y + count, "─" * area.width, RULE)
        about = area.shrink((count + 1, 1, 0, 1))
        y = canvas.paragraph(about, about.y, self.chosen.help, MUTED) + 1
        for row, (line, pays) in enumerate(offer.pays, y):
            canvas.text(about.x, row, line)
            canvas.right(about.x + 58, row, pays, GOLD, bold=True)
        canvas.paragraph(about, y + len(offer.pays) + 1, self._cost(offer), TEXT)
        return area._replace(height=count)

    def _cost(self, offer: SideOffer) -> str:
        advice = self._advice
        worth = advice and next((it for it in advice.values if it.side_bet == offer.name), None)
        if not (advice and worth):
            return ""
        basis = f", {advice.basis}" if advice.basis else ""
        verb = "gains" if worth.value > 0 else "loses"
        return f"Coach: on average it {verb} {abs(worth.value):.2%} of its stake{basis}."

    def _show_advice(self, advice: Advice) -> None:
        self._advice = advice

    def _show_bets(self, view: View) -> None:
        self._offers = view.side_bets
        stakes = {circle.name: circle.stake for circle in view.slip.sides}
        self.show_rows([_setting(offer, stakes.get(offer.name)) for offer in self._offers])


def _setting(offer: SideOffer, stake: Stake | None) -> Setting:
    chips = [chip for chip in CHIPS if offer.least.cents < chip.cents <= offer.most.cents]
    amounts = {it.cents: it.text for it in (offer.least, *chips[:3], stake) if it}
    choices = (_NONE, *(text for _, text in sorted(amounts.items())))
    about = f"{offer.about} Bet {offer.least.text} to {offer.most.text}, on each of your spots."
    value = stake.text if stake else _NONE
    return Setting(offer.name, offer.title, about, value, choices)
