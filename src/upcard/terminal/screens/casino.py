"""The casino table."""

from collections import deque
from collections.abc import Callable, Sequence
from functools import partial

from msgspec.structs import replace
from rich.cells import cell_len

from upcard.engine import Move
from upcard.game.seat import Seat
from upcard.game.view import words
from upcard.game.view.model import Felt, Tray, View
from upcard.tables.describe import printed_on_felt
from upcard.terminal.betting import BetSlip
from upcard.terminal.deal import Frame, cards_on, frames
from upcard.terminal.draw.canvas import Canvas, clip
from upcard.terminal.draw.felt import Baize
from upcard.terminal.draw.palette import COACH, GOLD, MUTED, TEXT, VERDICTS
from upcard.terminal.gate import GLANCE
from upcard.terminal.keys import draw_buttons
from upcard.terminal.player import Player
from upcard.terminal.screens.table import TablePage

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


class CasinoPage(TablePage):
    problem_above = 2

    def __init__(self, player: Player, seat: Seat) -> None:
        super().__init__(player, seat)
        self._frames: deque[Frame] = deque()
        self._slip = BetSlip()
        self.settled()

    @property
    def is_dealing(self) -> bool:
        return bool(self._frames)

    def cut_short(self) -> None:
        self._frames.clear()
        self.no_beat()
        self.settled(GLANCE)

    def look_again(self) -> None:
        self.view = self.seat.view()
        self.settled()

    def own_keys(self) -> Sequence[tuple[str, str]]:
        offers = [words.offer(move) for move in Move if move in self.seat.table.moves]
        betting = [
            ("Enter", "Deal, for the bet shown: the last one, unless you change it."),
            ("0-9", "Type a bet, such as 25, 7.50 or $1,000. Backspace rubs out."),
            ("↑ ↓", "Add or take away the marked chip. A click puts down any chip."),
            ("← →", "Mark another chip."),
            ("B", "Buy in again, when you have too little to bet."),
        ]
        return [
            *((offer.key.upper(), f"{offer.label}: {_MEANINGS[offer.move]}") for offer in offers),
            *(betting if self.seat.table.house.money else [("Enter", "Deal.")]),
            ("Space", "Finish the deal at once, as any other key does."),
        ]

    def other_key(self, key: str) -> None:
        if self.is_dealing:
            self.cut_short()
        view = self.view
        if self.quiz:
            self.answer_quiz(key)
        elif view.limits and key != "enter":
            self._slip.take(key, view.limits)
        elif not self.gate.is_open:
            return
        elif view.stage == "betting" and key == "enter":
            wanted = self._slip.wanted
            self._slip.clear()
            self._act(partial(self.seat.bet, wanted))
        elif view.stage in _NEW_STAKE and key.lower() == "b":
            self._act(self.seat.buy_in)
        elif offer := next((offer for offer in view.offers if offer.key == key.lower()), None):
            self._act(partial(self.seat.play, offer.move))

    def paste(self, text: str) -> None:
        if self.view.limits and not self.quiz:
            self._slip.field.add(text)

    def _act(self, action: Callable[[], View]) -> None:
        self.seat.expect(self.view.step)
        before, self.view = self.view.felt, action()
        self.moved()
        self._frames = deque(frames(before, self.view.events) if self.beat else ())
        self._hold_frame()

    def _deal_on(self) -> None:
        self._frames.popleft()
        self._hold_frame()

    def _hold_frame(self) -> None:
        if self._frames:
            self.next_beat(self._frames[0].beats * self.beat, self._deal_on)
        else:
            self.settled()

    def paint(self, canvas: Canvas) -> None:
        baize = Baize(canvas)
        if self._frames:
            self._paint_frame(canvas, baize, self._frames[0])
            canvas.centre(canvas.area, baize.prompt_row, self._frames[0].text, MUTED)
        else:
            self._paint_felt(baize)
            self._paint_title(canvas, self.view.felt)
            self._paint_choices(canvas, baize)

    def _paint_title(self, canvas: Canvas, felt: Felt) -> None:
        cash = f"Cash {felt.cash.text}" if felt.cash else ""
        title = clip(self.seat.table.title, canvas.width - len(cash + self.count) - 8)
        self.frame(canvas, title)
        canvas.right(canvas.width - 1, 0, cash, TEXT, bold=True)
        between = canvas.area.shrink((0, len(cash) + 2, 0, cell_len(title) + 5))
        canvas.centre(between, 0, self.count or self.who, TEXT if self.count else MUTED)

    def _paint_frame(self, canvas: Canvas, baize: Baize, frame: Frame) -> None:
        self._paint_title(canvas, frame.felt)
        baize.printed(printed_on_felt(self.seat.table))
        baize.shoe(self._tray_at(frame.felt))
        baize.hands(frame.felt, frame.flying_to, frame.progress)
        if frame.shuffling:
            baize.shuffle(frame.progress)

    def _tray_at(self, felt: Felt) -> Tray | None:
        """The shoe still holds the cards that are yet to be shown."""
        if not (tray := self.view.tray):
            return None
        to_come = cards_on(self.view.felt) - cards_on(felt)
        return replace(tray, left=min(tray.left + to_come, tray.size), shuffle_next=False)

    def _paint_felt(self, baize: Baize) -> None:
        view = self.view
        baize.shoe(view.tray)
        baize.hands(view.felt)
        if not view.felt.hands:
            baize.betting_spot(self._slip.amount(view.limits) if view.limits else None)
        if self.speech:
            baize.banner(*self.speech, GOLD, COACH)
        elif view.result:
            baize.banner(view.result.headline, view.result.reason, VERDICTS[view.result.verdict])
        else:
            baize.printed(printed_on_felt(self.seat.table))

    def _paint_choices(self, canvas: Canvas, baize: Baize) -> None:
        view, area, y = self.view, canvas.area, baize.choice_row
        if self.speech and view.result:  # the coach has taken the result's place
            canvas.centre(
                area, baize.note_row, f"{view.result.headline}. {view.result.reason}", MUTED
            )
        else:
            canvas.centre(area, baize.note_row, " ".join(view.lines), MUTED)
        if self.quiz:
            self.paint_quiz(canvas, y)
            return
        canvas.centre(area, baize.prompt_row, view.prompt, TEXT, bold=True)
        if view.limits:
            self._slip.draw(canvas, y, view.limits)
        elif view.stage == "betting":
            draw_buttons(canvas, area, y, [("enter", "Deal")])
        elif view.stage in _NEW_STAKE:
            draw_buttons(canvas, area, y, [("b", _NEW_STAKE[view.stage])])
        else:
            draw_buttons(canvas, area, y, [(offer.key, offer.label) for offer in view.offers])
