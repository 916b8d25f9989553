"""Reading commands, and obeying them."""

import re
import sys
from collections.abc import Iterable, Iterator
from concurrent.futures import Future, wait
from contextlib import closing
from shutil import get_terminal_size
from textwrap import fill
from typing import TypeVar

from upcard.engine import BadInput, Move, UpcardError
from upcard.engine.errors import quoted, way_out
from upcard.game import records
from upcard.game.coach.coach import Coach
from upcard.game.coach.solver.process import SolverProcess
from upcard.game.seat import Seat
from upcard.game.settings import Settings, change_setting
from upcard.game.view import words
from upcard.game.view.model import View
from upcard.store import SaveError
from upcard.terminal.line import sentences

T = TypeVar("T")

MAX_LINE = 1000

_MOVES = {move.value: move for move in Move} | {words.offer(move).key: move for move in Move}
_MOVES |= {"stay": Move.STAND, "stop": Move.STAND, "double down": Move.DOUBLE}
_MOVES |= dict.fromkeys(("yes", "y", "insurance"), Move.INSURE)
_MOVES |= dict.fromkeys(("no", "no insurance"), Move.DECLINE)
_MOVES |= {"rescue": Move.SURRENDER, "free double": Move.DOUBLE, "free split": Move.SPLIT}
_COMMANDS = [
    *(*Move, "bet", "side", "watch", "others", "spots", "seat", "company"),
    *("hint", "buy", "look", "rules", "stats", "set", "count", "help", "quit"),
]
# A space parts a bet from the next, except in "$ 10", "10 $" and "1 000".
_ONE_BET = re.compile(r"(?:\$ )?(?:[^\s,]|,(?=\S)| (?=0\d\d|\$$))+")


def run_line_game(seat: Seat) -> None:
    with closing(SolverProcess()) as solver:
        try:
            LineGame(seat, Coach(seat, solver)).run()
        finally:
            forfeits = seat.view().leaving_forfeits
            seat.leave()
            _say(sentences.outcome(seat.view()) if forfeits else ())


class LineGame:
    def __init__(self, seat: Seat, coach: Coach) -> None:
        self.seat, self.coach = seat, coach
        self._step = seat.step
        self._told: set[str] = set()  # the sentences of this round

    def run(self) -> None:
        view = self.seat.view()
        _say(sentences.welcome(self.seat, view))
        self._ask(view)
        for line in _lines():
            command, _, rest = " ".join(line.lstrip("\ufeff").split()).partition(" ")
            if command.lower() in ("quit", "q", "exit"):
                break
            try:
                self._obey(command.lower(), rest)
            except UpcardError as error:
                # A person can free some space and play on. A script's next lines would be lost.
                if isinstance(error, SaveError) and not sys.stdin.isatty():
                    raise
                _say([str(error)])
                self._catch_up()

    def _obey(self, command: str, rest: str) -> None:
        seat, line = self.seat, f"{command} {rest}".strip()
        match command:
            case _ if move := _MOVES.get(line.lower()):
                self._show(seat.play(move))
            case "" if not sys.stdin.isatty():
                pass  # a blank line in a script bets nothing
            case "" | "bet" | "b" | "deal":
                self._show(seat.bet(_amounts(rest)))
            case _ if command.lstrip("$")[:1].isdigit():
                self._show(seat.bet(_amounts(line)))
            case "side" | "sides":
                view = seat.set_sides(_side_bets(rest, seat.view())) if rest else seat.view()
                _say([] if rest else sentences.side_bets(view))
                self._ask(view)
            case "watch" | "w":
                self._show(seat.watch())
            case "others" | "spots" | "seat" | "company":
                self._change_company(command, rest)
            case "buy" | "buyin" | "rebuy":
                self._show(seat.buy_in())
            case "hint" | "/":
                _say(sentences.advice(_wait_for(self.coach.hint())))
            case "count":
                _say([self.coach.answer(rest) or "There is no shoe to count at this table."])
            case "look":
                view = seat.view()
                _say(sentences.table(view))
                self._ask(view)
            case "rules":
                _say(sentences.rules(seat))
            case "stats":
                figures = records.statistics(seat.store, seat.profile, seat.table).figures
                _say(f"{label}: {value}" for label, value in figures)
            case "set":
                name, _, value = rest.replace("=", " ", 1).partition(" ")
                if value or name.lower() not in ("", *Settings.__struct_fields__):
                    change_setting(seat.store, seat.profile, name.lower(), value)
                _say(sentences.settings(seat, only=name.lower()))
            case "help" | "?":
                _say(sentences.HELP)
            case _:
                raise BadInput(f"{quoted(line)} is not a command. {way_out(command, _COMMANDS)}")

    def _change_company(self, command: str, rest: str) -> None:
        if command == "company" and not rest:
            view = self.seat.toggle_company()
        else:
            name = "others" if command == "company" else command
            view = self.seat.set_company(**{name: rest}) if rest else self.seat.view()
        _say([sentences.company(view)])
        self._ask(view)

    def _show(self, view: View) -> None:
        """Say what a bet or a move brought about, and ask for the next."""
        told = [event.text for event in view.events]
        if any(event.kind == "bet" for event in view.events):
            self._told = set()
        self._told.update(told)
        news = [] if view.result else [line for line in view.lines if line not in self._told]
        self._told.update(news)
        _say([*told, *news])
        if pending := self.coach.pending():
            _wait_for(pending)
        _say(step.text for step in self.coach.steps() if step.kind in ("mistake", "note"))
        self._ask(view)

    def _ask(self, view: View) -> None:
        self._step = view.step
        house = self.seat.table.house
        # With nothing to bet or to forfeit, the next round starts by itself, as on the Timex.
        if view.stage == "betting" and not (house.money or house.leaving_forfeits):
            _say(["Next round."] if view.result else [])
            self._show(self.seat.bet())
        else:
            said = {step.kind: step.text for step in self.coach.steps()}
            prompt = sentences.prompt(view, self.seat.last_slip(), said.get("quiz", ""))
            _say([said.get("count", ""), prompt])

    def _catch_up(self) -> None:
        """Say how the table stands, if another program has moved since the last prompt."""
        view = self.seat.view()
        if view.step != self._step:
            _say(sentences.table(view))
            self._ask(view)


def _amounts(typed: str) -> str | list[str] | None:
    """What follows `bet`: one amount for every spot, a list with one for each, or none."""
    amounts = _ONE_BET.findall(typed)
    return amounts if len(amounts) > 1 else typed or None


def _side_bets(typed: str, view: View) -> dict[str, str]:
    """From "21+3 5", "perfect pairs=$5", "21+3 off" or "off"."""
    name, _, amount = typed.replace("=", " ").strip().rpartition(" ")
    if amount.lower() in ("off", "none"):
        names = [name] if name else [offer.name for offer in view.side_bets]
        return dict.fromkeys(names, "0")
    if not name:
        raise BadInput("Name a side bet and its stake, like: side 21+3 5. Type side for the list.")
    return {name.rstrip(" $"): amount}


def _wait_for(answer: Future[T]) -> T:
    if wait([answer], timeout=2).not_done:
        print("The coach is warming up. The first time is slow.", file=sys.stderr)
    return answer.result()


def _lines() -> Iterator[str]:
    """The lines of input. One that is too long is refused, and never held whole."""
    is_too_long = False
    while part := sys.stdin.readline(MAX_LINE):
        is_cut = len(part) == MAX_LINE and not part.endswith("\n")
        if is_cut and not is_too_long:
            _say([f"That line is too long: the limit is {MAX_LINE} characters."])
        if not (is_cut or is_too_long):
            yield part
        is_too_long = is_cut


def _say(lines: Iterable[str]) -> None:
    for line in filter(None, lines):
        # A terminal would break it in the middle of a word, and a screen reader reads the halves.
        print(fill(line, get_terminal_size().columns) if sys.stdout.isatty() else line, flush=True)
