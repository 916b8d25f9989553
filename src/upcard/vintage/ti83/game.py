"""The TI-83 game: which page is up, and what its keys do."""

import re
from collections.abc import Sequence
from functools import partial

from upcard.engine import BadInput, Move
from upcard.engine.money import MAX_DIGITS, in_dollars
from upcard.game.view.model import Amount, Event, Limits, View
from upcard.vintage.machine import KeyAction, Machine, MachinePage, Memo, last_bet
from upcard.vintage.screen import TI83_DISPLAY, Shape, SoftKeys
from upcard.vintage.ti83 import screens
from upcard.vintage.ti83.texts import help_pages, statistics_pages
from upcard.vintage.wording import dollars, spoken_table

_MOVES = {Move.HIT: "HIT", Move.STAND: "STAND", Move.DOUBLE: "DBL", Move.SURRENDER: "SURR"}
_FIGURE_KEYS = "0123456789."
# The point is taken even where bets are whole dollars, or 7.50 would bet $750.
_AMOUNT = re.compile(r"\d+(\.\d{0,2})?")


class TI83(Machine):
    display = TI83_DISPLAY

    def page(self, view: View) -> MachinePage:
        page = self._page(view, self.memo(view))
        label = "Leave and lose the bet" if view.leaving_forfeits else ""
        on = KeyAction(["o"], label, partial(self._switch_off, view), soft="on", leaves=True)
        return page._replace(choices=[*page.choices, on])

    def dealing(self, event: Event) -> Sequence[Shape]:
        tabs = SoftKeys(("",) * len(self.display.soft_keys))
        return [*screens.table(event.felt, "Dealing..."), tabs]

    def _page(self, view: View, memo: Memo) -> MachinePage:
        if view.stage == "elsewhere":
            return MachinePage(screens.table(view.felt, "Open in another window"), view.prompt)
        if view.stage == "playing":
            note = self.why_no_double(view)
            shapes = screens.table(view.felt, note or "Choose a move below")
            return MachinePage(shapes, spoken_table(view, note), self.moves(view, _MOVES))
        if memo.page == "bet":
            return self._betting(view, view.limits, memo) if view.limits else self._ended(view)
        if memo.page == "statistics":
            pages = statistics_pages(self.seat.totals)
            spoken = [". ".join(" ".join(figure) for figure in page) for page in pages]
            return self._one_of_several(memo, list(map(screens.figures, pages)), spoken)
        if memo.page == "help":
            texts = help_pages(self.seat.table)
            return self._one_of_several(memo, list(map(screens.prose, texts)), texts)
        if view.result and not memo.page:
            if view.result.forfeited:
                lost = dollars(-view.result.net.cents, 10)
                text = f"You left in the middle of a game, and lost it and your {lost} bet."
                ok = KeyAction(["enter"], "OK", self.going_to("menu"), "OK", "F1")
                return MachinePage(screens.notice("FORFEIT", text, "Press ENTER"), text, [ok])
            again = KeyAction(["enter", "b", "p"], "Next bet", self.going_to("bet"), "BET", "F1")
            choices = [again, *self._typing(""), self._menu_tab()]
            return MachinePage(screens.result(view.felt, view.result), spoken_table(view), choices)
        return self._menu()

    def _menu(self) -> MachinePage:
        choices = [
            KeyAction(["enter", "1", "p"], "Play", self.going_to("bet"), "PLAY", "F1"),
            KeyAction(["2", "s"], "Statistics", self.going_to("statistics"), "STATS", "F2"),
            KeyAction(["3", "h"], "Help", self.going_to("help"), "HELP", "F3"),
            KeyAction(["4", "q"], "Quit", self.seat.view, "QUIT", "F5", leaves=True),
        ]
        cash = self.seat.totals.cash
        spoken = f"BlackJack. Cash {Amount.of(cash).text}. 1 Play, 2 Statistics, 3 Help, 4 Quit."
        return MachinePage(screens.menu(cash), spoken, choices)

    def _betting(self, view: View, limits: Limits, memo: Memo) -> MachinePage:
        # A refused bet leaves its message in place of the digits.
        typed, refusal = (memo.text, "") if _AMOUNT.fullmatch(memo.text) else ("", memo.text)
        again = last_bet(view)
        most = str(in_dollars(limits.most.cents))
        enter = KeyAction(["enter"], "Deal", partial(self._deal, typed or again), "DEAL", "F1")
        if refusal:  # a second Enter must not bet an amount that is not on the screen
            enter = KeyAction(["enter"], "OK", self.going_to("bet"), "OK", "F1")
        choices = [
            *self._typing(typed),
            enter,
            KeyAction(
                ["backspace"], "Delete", self.going_to("bet", text=typed[:-1]), is_harmless=True
            ),
            KeyAction(["c"], "Clear", self.going_to("bet"), "CLEAR", "F2"),
            KeyAction(["a"], "Bet the most", self.going_to("bet", text=most), "MAX", "F3"),
            self._menu_tab(),
        ]
        cash = self.seat.totals.cash
        entry = f"Bet ${typed}." if typed else f"Type it, or Enter bets {Amount.of(again).text}."
        spoken = f"Cash {Amount.of(cash).text}. {view.prompt} {entry}"
        if refusal:
            spoken = f"{refusal} Type another bet."
        return MachinePage(screens.betting(cash, again, typed, refusal), spoken, choices)

    def _ended(self, view: View) -> MachinePage:
        stake = dollars(self.seat.table.house.starting_cash, 10)
        heading, news = "BROKE", "You have too little to bet."
        if view.stage == "bank_broken":
            heading, news = "YOU WIN", "You have broken the bank!"
        text = f"{news} Start again with {stake}? Your statistics stay."
        restart = partial(self.seat.new_stake, memo=self.memo_for("bet"))
        choices = [KeyAction(["enter"], "Start again", restart, "NEW", "F1"), self._menu_tab()]
        return MachinePage(screens.notice(heading, text, "ENTER: start again"), text, choices)

    def _one_of_several(
        self, memo: Memo, pages: Sequence[list[Shape]], spoken: Sequence[str]
    ) -> MachinePage:
        """One page of the statistics or the help. After the last comes the first again."""
        place, count = memo.number % len(pages), len(pages)
        back, on = (self.going_to(memo.page, (place + step) % count) for step in (-1, 1))
        choices = [
            KeyAction(["p", "left", "up"], "Previous", back, "PREV", "F1", is_harmless=True),
            KeyAction(["enter", "n", "right", "down"], "Next", on, "NEXT", "F2", is_harmless=True),
            self._menu_tab(),
        ]
        heading = screens.heading(memo.page.upper(), f"{place + 1}/{count}")
        said = f"{memo.page.capitalize()}, page {place + 1} of {count}. {spoken[place]}"
        return MachinePage([*heading, *pages[place]], said, choices)

    def _menu_tab(self) -> KeyAction:
        return KeyAction(["m"], "Menu", self.going_to("menu"), "MENU", "F5")

    def _typing(self, typed: str) -> list[KeyAction]:
        """The figure keys that can follow what is typed."""
        actions = []
        for key in _FIGURE_KEYS:
            text = "0." if typed + key == "." else typed + key
            if _AMOUNT.fullmatch(text) and len(text) <= MAX_DIGITS:
                actions.append(
                    KeyAction([key], "", self.going_to("bet", text=text), is_harmless=True)
                )
        return actions

    def _deal(self, shown: str | int) -> View:
        try:
            return self.seat.deal([shown], {})
        except BadInput as refusal:
            return self.go_to("bet", text=str(refusal))

    def _switch_off(self, view: View) -> View:
        """Goes to the menu, or in mid-round stays: whoever shows the machine warns of leaving."""
        return view if view.stage in ("playing", "elsewhere") else self.go_to("menu")
