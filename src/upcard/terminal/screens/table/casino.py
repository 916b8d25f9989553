"""The casino table: its keys, and the timing of the deal."""

from collections import deque
from collections.abc import Callable, Sequence
from functools import partial

from rich.cells import cell_len

from upcard.game.seat import Seat
from upcard.game.view.model import Felt, View
from upcard.terminal.draw.felt import Banner, FeltCanvas
from upcard.terminal.screens.session import TerminalSession, draw_title
from upcard.terminal.screens.table.base import TablePage
from upcard.terminal.screens.table.bet_slip import OPENERS, BetSlip
from upcard.terminal.screens.table.deal import DealFrame, deal_frames
from upcard.terminal.screens.table.keys_help import casino_keys
from upcard.terminal.toolkit.canvas import Canvas, clip, first_to_fit
from upcard.terminal.toolkit.key_guard import GLANCE
from upcard.terminal.toolkit.keys import Shortcut, draw_buttons, draw_legend
from upcard.terminal.toolkit.palette import COACH, GOLD, MUTED, TEXT, VERDICTS

_SIDES_SAID = 2  # with more, the banner would hide the cards
_NEW_STAKE = {"broke": "Buy in again", "bank_broken": "New game"}


class CasinoPage(TablePage):
    problem_above = 2

    def __init__(self, session: TerminalSession, seat: Seat) -> None:
        super().__init__(session, seat)
        self._frames: deque[DealFrame] = deque()
        self._slip = BetSlip()
        self._has_changed_sides = False
        self._preview: Felt | None = None  # the next round's spots, in place of the last round
        self.look_again()

    @property
    def is_dealing(self) -> bool:
        return bool(self._frames)

    @property
    def _is_quizzing(self) -> bool:
        """A bet that was begun before the question could be seen takes its place."""
        return bool(self.quiz) and not self._slip.is_begun

    def cut_short(self) -> None:
        self._frames.clear()
        self.no_beat()
        self.settled(GLANCE)

    def look_again(self) -> None:
        self.view = self.seat.view()
        self._lay_out_bets()
        self.settled()

    def own_keys(self) -> Sequence[tuple[str, str]]:
        return list(casino_keys(self.seat.table))

    def may_repeat(self, key: str) -> bool:
        return key in OPENERS or super().may_repeat(key)

    def failed(self) -> None:
        self._slip.refused()
        super().failed()

    def other_key(self, key: str) -> None:
        if self.is_dealing:
            self.cut_short()
            if key == " ":
                return
        view, key_name = self.view, key.lower()
        action = next((it.action for it in self._choices() if it.name == key_name), None)
        is_in_a_word = len(key) == 1 and key.isalpha() and self._slip.is_in_a_word
        if self._is_quizzing and self.has_been_seen:
            self.answer_quiz(key)
        elif view.limits and key != "enter" and (not action or is_in_a_word):
            self._slip.take(key, view.limits)
            self._lay_out_bets()
        elif action and self.has_been_seen:
            action()

    def paste(self, text: str) -> None:
        if self.is_dealing:
            self.cut_short()
        if self.view.limits and not self._is_quizzing:
            self._slip.paste(text, self.view.limits)
            self._lay_out_bets()

    def _choices(self) -> list[Shortcut]:
        """The moves, or the deal and then whatever else can be done between rounds."""
        view, seat = self.view, self.seat
        if view.stage in ("playing", "elsewhere"):
            plays = [(it, partial(seat.play, it.move)) for it in view.offers]
            return [Shortcut(it.key, it.label, partial(self._act, play)) for it, play in plays]
        if view.stage in _NEW_STAKE:
            choices = [Shortcut("b", _NEW_STAKE[view.stage], partial(self._act, seat.buy_in))]
        else:
            choices = [Shortcut("enter", "Deal", self._deal)]
            choices += [Shortcut("b", "Side bets", self._side_bets)] * bool(view.side_bets)
        is_alone = view.company.others + view.company.spots == 1
        return [
            *choices,
            Shortcut("c", "Company" if is_alone else "Alone", self._toggle_company),
            Shortcut("+", "Seats", self._seats),
            *[Shortcut("w", "Watch", partial(self._act, seat.watch))] * view.can_watch,
        ]

    def _deal(self) -> None:
        limits, slip = self.view.limits, self._slip
        self._act(partial(self.seat.bet, slip.bets(limits) if limits else None))
        slip.clear()

    def _toggle_company(self) -> None:
        self.seat.expect(self.view.step)
        self.seat.toggle_company()
        self.look_again()

    def _seats(self) -> None:
        from upcard.terminal.screens.table.seats import SeatsPage

        self.visit(SeatsPage(self.session, self.seat))

    def _side_bets(self) -> None:
        from upcard.terminal.screens.table.side_bets import SideBetsPage

        self._has_changed_sides = True
        self.visit(SideBetsPage(self.session, self.seat, self.coach.hint()))

    def _lay_out_bets(self) -> None:
        """The last round stays in sight until the company or the side bets are changed."""
        view = self.view
        if view.felt.spots and not (self._has_changed_sides and view.limits):
            self._preview = None
        elif view.limits:
            sides = {side.name: side.again.cents for side in view.side_bets if side.again}
            self._preview = self.seat.preview(self._slip.bets(view.limits), sides)
        else:
            self._preview = view.empty

    def _act(self, action: Callable[[], View]) -> None:
        self.seat.expect(self.view.step)
        before, self.view = self.view.felt, action()
        self._has_changed_sides = False
        self._lay_out_bets()
        self.moved()
        self._frames = deque(deal_frames(before, self.view))
        self._hold_frame(GLANCE)

    def _deal_on(self) -> None:
        self._frames.popleft()
        self._hold_frame(GLANCE / 2)  # the last frame has shown the card already

    def _hold_frame(self, glance: float) -> None:
        if self._frames:
            self.next_beat(self._frames[0].seconds, self._deal_on)
        else:
            self.settled(glance)

    def paint(self, canvas: Canvas) -> None:
        view, frame = self.view, self._frames[0] if self._frames else None
        felt = frame.felt if frame else self._preview or view.felt
        self._paint_title(canvas, felt if frame else view.felt)
        table = FeltCanvas(canvas, felt, (*view.printed, *view.small_print))
        table.shoe(felt.tray if frame else view.felt.tray)
        news = self._news(frame)
        if not news:
            table.printed()
        side_titles = {side.name: side.title for side in self.seat.table.side_bets}
        table.hands(felt, frame.flight if frame else None, side_titles)
        if news:
            table.banner(*news)
        if frame:
            self._paint_dealing(canvas, table, frame)
        else:
            self._paint_choices(canvas, table)

    def _news(self, frame: DealFrame | None) -> Banner | None:
        result = self.view.result
        if frame:
            return Banner("Side bet", frame.text, GOLD) if frame.is_news else None
        if self.speech:
            return Banner(*self.speech, GOLD, COACH)
        if result and not self._preview:
            sides = result.sides if len(result.sides) <= _SIDES_SAID else ("Side bets won.",)
            said = " ".join((result.reason, *sides))
            return Banner(result.headline, said, VERDICTS[result.verdict])
        return None

    def _paint_title(self, canvas: Canvas, felt: Felt) -> None:
        """The count takes the name's place, and the name goes to the foot."""
        cash, name = f"Cash {felt.cash.text}" if felt.cash else "", self.who
        middle = self.count or name + ": nothing is saved" * self.seat.is_practice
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
        canvas.centre(canvas.area, table.prompt_row, frame.text * (not frame.is_news), MUTED)
        if table.is_full:
            draw_legend(canvas, table.choice_row, [(" ", "Hurry")], MUTED)

    def _paint_choices(self, canvas: Canvas, table: FeltCanvas) -> None:
        view, area, y = self.view, canvas.area, table.choice_row
        # The later lines matter more, and what the earlier ones say is on the felt too.
        tails = [" ".join(view.lines[first:]) for first in range(len(view.lines))]
        note = first_to_fit(area.width - 2, *tails) if tails and not self._preview else ""
        if self.speech and view.result:  # the coach has taken the result's place
            note = f"{view.result.headline}. {view.result.reason}"
        canvas.centre(area, table.note_row, note, MUTED)
        choices = [(it.name, it.label) for it in self._choices()]
        if self._is_quizzing:
            self.paint_quiz(canvas, y)
        elif view.stage in ("playing", "elsewhere"):
            canvas.centre(area, table.prompt_row, view.prompt, TEXT, bold=True)
            draw_buttons(canvas, area, y, choices)
        elif view.limits:
            draw_legend(canvas, table.prompt_row, choices[1:], MUTED, view.prompt)
            self._slip.draw(canvas, y, view.limits)
        else:
            canvas.centre(area, table.prompt_row, view.prompt, TEXT, bold=True)
            draw_buttons(canvas, area, y, choices)
