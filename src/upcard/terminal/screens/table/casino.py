"""The casino table: its keys, and what is painted on and around the felt."""

from collections.abc import Callable, Sequence
from functools import partial

from rich.cells import cell_len

from upcard.engine import Move
from upcard.game.seat import Seat
from upcard.game.view import words
from upcard.game.view.model import Felt, View
from upcard.terminal.draw.felt import Banner, FeltCanvas
from upcard.terminal.screens.session import TerminalSession, draw_title
from upcard.terminal.screens.table.base import TablePage
from upcard.terminal.screens.table.bet_slip import FIGURES, BetSlip
from upcard.terminal.screens.table.deal import DealFrame, deal_frames
from upcard.terminal.toolkit.canvas import Canvas, clip, first_to_fit
from upcard.terminal.toolkit.keys import (
    Shortcut,
    action_for,
    draw_buttons,
    draw_legend,
    legend_width,
)
from upcard.terminal.toolkit.palette import COACH, GOLD, MUTED, PANEL, TEXT, VERDICTS

_NEW_STAKE = {"broke": "Buy in again", "bank_broken": "New game"}
_MEANINGS = {
    Move.HIT: "take a card.",
    Move.STAND: "keep what you have.",
    Move.DOUBLE: "play for twice the bet, and take exactly one card.",
    Move.SPLIT: "play a pair as two hands, for a second bet.",
    Move.SURRENDER: "give up the hand for half the bet.",
    Move.INSURE: "bet that the dealer's ace hides a blackjack.",
    Move.DECLINE: "play on without that bet.",
}
_BETTING_KEYS = (
    ("Enter", "Deal, for the bet shown: the last one, unless you change it."),
    ("0-9", "Type a bet, such as 25, 7.50 or $1,000. Backspace rubs out."),
    ("↑ ↓", "Add or take away the marked chip. A click puts down any chip."),
    ("← →", "Mark another chip."),
)
_OTHER_KEYS = (
    ("C", "Company: other players join you, or leave you alone again."),
    ("+", "Seats: how many others, how many spots of your own, and where."),
    ("W", "Watch a round, when you have company."),
    ("Space", "Hurry the deal, as any key does. Between rounds, go to your next spot's bet."),
)


class CasinoPage(TablePage[DealFrame]):
    problem_above = 2

    def __init__(self, session: TerminalSession, seat: Seat) -> None:
        super().__init__(session, seat)
        self._slip = BetSlip(seat, self.view)
        self._has_changed_sides = False
        self.look_again()

    @property
    def _shows_next_round(self) -> bool:
        """The last round stays in sight until the company or the side bets are changed."""
        return not self.view.felt.spots or (self._has_changed_sides and bool(self.view.limits))

    def look_again(self) -> None:
        self.show(self.seat.view())
        self._slip.show(self.view)

    def is_bet_begun(self) -> bool:
        return bool(self._slip.typed)

    def own_keys(self) -> Sequence[tuple[str, str]]:
        table = self.seat.table
        offers = [words.offer(move) for move in Move if move in table.moves]
        keys = [(it.key.upper(), f"{it.label}: {_MEANINGS[it.move]}") for it in offers]
        if table.house.money:
            sides = "Side bets: make one, and see what it pays and costs. "
            buy_in = "When you have too little to bet, buy in again."
            keys += [*_BETTING_KEYS, ("B", sides + buy_in if table.side_bets else buy_in)]
        else:
            keys.append(("Enter", "Deal."))
        return [*keys, *_OTHER_KEYS]

    def may_repeat(self, key: str) -> bool:
        return key in FIGURES or super().may_repeat(key)

    def failed(self) -> None:
        self._slip.end_figure()
        super().failed()

    def other_key(self, key: str) -> None:
        action = self._action_for(key)
        if self.is_quizzing:
            self.answer_quiz(key)
        elif action:
            action()
        else:
            self._type(key)

    def early_key(self, key: str) -> None:
        if self.is_dealing:
            self.skip_deal()
            if key == " ":
                return
        if not self._action_for(key):
            self._type(key)

    def paste(self, text: str) -> None:
        self.skip_deal()
        if self.view.limits and not self.is_quizzing:
            self._slip.paste(text)
            self.shut_gate()

    def _type(self, key: str) -> None:
        if self.seat.table.house.money and key != "enter":
            self._slip.take(key)

    def _action_for(self, key: str) -> Callable[[], object] | None:
        """What this key does, unless it is a letter in a word that is being typed as a bet."""
        if len(key) == 1 and key.isalpha() and self._slip.is_in_a_word:
            return None
        return action_for(key, self._choices())

    def _choices(self) -> list[Shortcut]:
        """The moves, or the deal and then whatever else can be done between rounds."""
        view, seat = self.view, self.seat
        if view.stage in ("playing", "elsewhere"):
            return [
                Shortcut(offer.key, offer.label, partial(self._act, partial(seat.play, offer.move)))
                for offer in view.offers
            ]
        if view.stage in _NEW_STAKE:
            choices = [Shortcut("b", _NEW_STAKE[view.stage], partial(self._act, seat.buy_in))]
        else:
            choices = [Shortcut("enter", "Deal", partial(self._act, self._slip.deal))]
            if view.side_bets:
                choices.append(Shortcut("b", "Side bets", self._side_bets))
        company = "Company" if view.company.is_alone else "Alone"
        choices += [
            Shortcut("c", company, self._toggle_company),
            Shortcut("+", "Seats", self._seats),
        ]
        if view.can_watch:
            choices.append(Shortcut("w", "Watch", partial(self._act, seat.watch)))
        return choices

    def _toggle_company(self) -> None:
        self.seat.expect(self.view.step)
        self.seat.toggle_company()
        self.look_again()

    def _seats(self) -> None:
        from upcard.terminal.screens.table.forms import SeatsPage

        self.visit(SeatsPage(self.session, self.seat))

    def _side_bets(self) -> None:
        from upcard.terminal.screens.table.forms import SideBetsPage

        self._has_changed_sides = True
        self.visit(SideBetsPage(self.session, self.seat, self.coach.hint()))

    def _act(self, action: Callable[[], View]) -> None:
        """Make a bet or a move, in answer to the View that is on the screen and no later one."""
        self.seat.expect(self.view.step)
        view = action()
        self._has_changed_sides = False
        self._slip.end_figure()
        self._slip.show(view)
        self.reply = None
        self.show(view, deal_frames(self.view.felt, view))

    def paint(self, canvas: Canvas) -> None:
        view, frame = self.view, self.frames[0] if self.frames else None
        if frame:
            felt = frame.felt
        else:
            felt = self._slip.slip.felt if self._shows_next_round else view.felt
        self._paint_title(canvas, frame.felt if frame else view.felt)
        table = FeltCanvas(canvas, felt, (*view.printed, *view.small_print))
        table.shoe(felt.tray if frame else view.felt.tray)
        news = self._news(frame)
        if not news:
            table.printed()
        table.hands(felt, frame.flight if frame else None, view.side_bets)
        if news:
            table.banner(*news)
        if frame:
            self._paint_dealing(canvas, table, frame)
        else:
            self._paint_choices(canvas, table)

    def _news(self, frame: DealFrame | None) -> Banner | None:
        """What is announced across the felt, if anything."""
        result = self.view.result
        if frame:
            return Banner("Side bet", frame.text, GOLD) if frame.is_news else None
        if self.speech:
            return Banner(*self.speech, GOLD, COACH)
        if result and not self._shows_next_round:
            said = " ".join((result.reason, *result.sides))
            return Banner(result.headline, said, VERDICTS[result.verdict])
        return None

    def _paint_title(self, canvas: Canvas, felt: Felt) -> None:
        """Paint the title bar. If the count is shown there, the player's name goes to the foot."""
        cash, name = f"Cash {felt.cash.text}" if felt.cash else "", self.who
        if len(cash + self.count) + 6 > canvas.width:  # a long count takes the whole bar
            canvas.fill_row(0, PANEL)
            canvas.centre(canvas.area, 0, self.count, TEXT)
            canvas.text(1, canvas.height - 1, felt.cash.text if felt.cash else "", TEXT, bold=True)
            return
        middle = self.count or (f"{name}: nothing is saved" if self.seat.is_practice else name)
        end = draw_title(canvas, self.seat.table.title, canvas.width - len(cash + self.count) - 5)
        canvas.right(canvas.width - 1, 0, cash, TEXT, bold=True)
        between = canvas.area.shrink((0, len(cash) + 2, 0, end + 1))
        is_cramped = cell_len(middle) > between.width
        if self.count or is_cramped:
            canvas.text(1, canvas.height - 1, clip(name, canvas.width // 2 - 28), TEXT)
        canvas.centre(between, 0, middle, TEXT if self.count else MUTED)

    def _paint_dealing(self, canvas: Canvas, table: FeltCanvas, frame: DealFrame) -> None:
        if frame.shuffled is not None:
            table.shuffle(frame.shuffled)
        if not frame.is_news:
            canvas.centre(canvas.area, table.prompt_row, frame.text, MUTED)
        if table.is_full:
            draw_legend(canvas, table.choice_row, [(" ", "Hurry")], MUTED)

    def _paint_choices(self, canvas: Canvas, table: FeltCanvas) -> None:
        view, area, y = self.view, canvas.area, table.choice_row
        # The later lines matter more, and what the earlier ones say is on the felt too.
        tails = [" ".join(view.lines[first:]) for first in range(len(view.lines))]
        note = first_to_fit(area.width - 2, *tails) if tails and not self._shows_next_round else ""
        if self.speech and view.result:  # the coach has taken the result's place
            note = f"{view.result.headline}. {view.result.reason}"
        if self._slip.typed and view.stage == "playing":
            note = f"{note} Next bet: {self._slip.typed}".strip()
        canvas.centre(area, table.note_row, note, MUTED)
        self.problem_above = 2
        choices = [(it.name, it.label) for it in self._choices()]
        if self.is_quizzing:
            self.paint_quiz(canvas, y)
        elif view.limits:
            summary = self._slip.slip.summary
            if summary:  # a problem must not hide what Enter would stake
                self.problem_above = canvas.height - table.prompt_row
            room = area.width - legend_width(choices[1:])
            lead = first_to_fit(room, f"{view.prompt} {summary}".strip(), summary or view.prompt)
            draw_legend(canvas, table.prompt_row, choices[1:], MUTED, lead)
            self._slip.draw(canvas, y, view.limits)
        else:
            canvas.centre(area, table.prompt_row, view.prompt, TEXT, bold=True)
            draw_buttons(canvas, y, choices)
