"""The HP-48 game: which page is up, and what its keys do."""

from collections.abc import Sequence
from functools import partial

from upcard.engine import Move
from upcard.engine.money import DOLLAR
from upcard.game.view.model import Amount, Event, Limits, View
from upcard.vintage.hp48 import screens
from upcard.vintage.machine import Action, KeyAction, Machine, MachinePage, last_bet
from upcard.vintage.screen import HP48_DISPLAY, Shape, SoftKeys, soft_key
from upcard.vintage.wording import spoken_table

_MOVES = {Move.HIT: "HIT", Move.DOUBLE: "DBL", Move.STAND: "STAND"}
_STEPS = {-10: ("-", "left"), 10: ("+", "=", "right"), -50: ("[", "down"), 50: ("]", "up")}
_ENDING_AT = {"broke": "game_over", "bank_broken": "bank_broken"}


class HP48(Machine):
    display = HP48_DISPLAY

    def page(self, view: View) -> MachinePage:
        memo = self.memo(view)
        if view.stage == "elsewhere":
            return MachinePage(screens.banner(view.felt, "In another window"), view.prompt)
        if view.stage == "playing":
            note = self.why_no_double(view)
            shapes = screens.table(view.felt, note)
            return MachinePage(shapes, spoken_table(view, note), self.moves(view, _MOVES))
        if memo.page in screens.ENDINGS:
            total = Amount.of(memo.number)
            spoken = f"{screens.ENDINGS[memo.page]}: {total.text}."
            return _picture(screens.ending(memo.page, total.cents), spoken, self.going_to("start"))
        if memo.page == "title":
            return _picture(screens.title(), screens.CREDIT, partial(self._go_on, view))
        if memo.page == "betting" and view.limits:
            return self._betting(view, view.limits, memo.number)
        if view.result:
            choices = [
                KeyAction(["enter", "o"], "OK", partial(self._go_on, view), "OK", "F1"),
                # Not under DBL, where one press too many would end the game.
                KeyAction(["q"], "Quit this game", partial(self._end, "final_total"), "QUIT", "F6"),
            ]
            return MachinePage(screens.result(view.felt, view.result), spoken_table(view), choices)
        choices = [
            KeyAction(["a"], "About", self.going_to("title"), "ABOUT", "F1"),
            KeyAction(["enter", "p"], "Play", partial(self._go_on, view), "PLAY", "F2"),
        ]
        return MachinePage(screens.start(), "BlackJack 48. Choose About or Play.", choices)

    def dealing(self, event: Event) -> Sequence[Shape]:
        return [*screens.table(event.felt), SoftKeys(("",) * len(self.display.soft_keys))]

    def _betting(self, view: View, limits: Limits, wanted: int) -> MachinePage:
        def within_limits(cents: int) -> int:
            return min(max(cents, limits.least.cents), limits.most.cents)

        bet, cash = within_limits(wanted), self.seat.totals.cash
        if self.seat.table.house.whole_dollar_bets:  # the table's file may have been edited
            bet -= bet % DOLLAR
        choices = []
        for place, (step, keys) in enumerate(_STEPS.items()):
            change = self.going_to("betting", within_limits(bet + step * DOLLAR))
            label = f"${abs(step)} {'more' if step > 0 else 'less'}"
            tab, soft = f"{step:+}", soft_key(place)
            choices.append(KeyAction(keys, label, change, tab, soft, is_harmless=True))
        choices.append(
            KeyAction(["enter", "b"], "Bet", partial(self.seat.deal, [bet], {}), "BET", "F5")
        )
        spoken = (
            f"You have {Amount.of(cash).text}. {view.prompt} Your bet is {Amount.of(bet).text}."
        )
        return MachinePage(screens.betting(cash, bet, view.played), spoken, choices)

    def _go_on(self, view: View) -> View:
        if view.limits:
            return self.go_to("betting", last_bet(view))
        return self._end(_ENDING_AT[view.stage])

    def _end(self, page: str) -> View:
        """End the game at once. Only its total is kept, for the picture."""
        return self.seat.new_stake(memo=self.memo_for(page, self.seat.totals.cash))


def _picture(shapes: Sequence[Shape], spoken: str, go_on: Action) -> MachinePage:
    choices = [KeyAction(["enter"], "Go on (or any other key)", go_on)]
    return MachinePage(shapes, f"{spoken} Press any key.", choices, otherwise=go_on)
