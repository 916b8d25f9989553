"""Playing a logged run's chunks, one after another, into both the log and the tallies."""

import signal
import threading
from collections.abc import Iterator
from contextlib import contextmanager

import numpy as np
from numpy.typing import NDArray

from upcard.counting import Ramp
from upcard.jit.threads import OneByOne
from upcard.sim.chunks import Chunk, Workers
from upcard.sim.figures import Floats
from upcard.sim.game import Game
from upcard.sim.kernel.count import count_table
from upcard.sim.kernel.generator import seeded
from upcard.sim.kernel.lanes import LUCK_WON, ROUNDS, SQUARES, WON
from upcard.sim.log import kernel
from upcard.sim.log.rows import Log, log_row
from upcard.sim.stepper.arrays import ACTIONS
from upcard.sim.stepper.choices import table_and_choices
from upcard.sim.stepper.shoe import ANY_CARD, most_cards, new_state


@contextmanager
def logging_worker(game: Game, seed: int, ramp: Ramp, log: Log) -> Iterator[Workers]:
    """One worker, who writes each chunk's rows when its tallies are asked for.

    Spelling the rows takes far longer than playing them, and only one thread can do that.
    """
    player, in_turn = _ChunkPlayer(game, ramp), OneByOne()
    player.play(0, Chunk(0, 0, 1))  # loads the kernel, before the clock starts

    def play_and_write(chunk: Chunk) -> Floats:
        if interrupted.is_set():  # between two chunks, the tallies are those of the rows written
            raise KeyboardInterrupt
        rows, tallies = player.play(seed, chunk)
        log.write(rows)
        return tallies

    with _ctrl_c_put_off() as interrupted, log.opened():
        yield Workers(lambda chunk: in_turn.submit(play_and_write, chunk), lambda: 1)


class _ChunkPlayer:
    """Plays chunks with the log's own kernel, and spells out the notes that it takes."""

    def __init__(self, game: Game, ramp: Ramp) -> None:
        self.game, self.units = game, [float(ramp.units(count)) for count in game.counts]
        table, choices = table_and_choices(game, by_card=True)
        spots = [0 if ramp.leaves(count) else game.spots_at(count) for count in game.counts]
        self.shoe, self.most_cards = table.shoe, most_cards(max(spots) + game.others)
        self.arrays = kernel.LoggedGame(
            table.arrays,
            choices,
            count_table(game.count, game.rules, game.rules.deck, game.miscounts),
            np.array(spots, np.int64),
            game.others,
            game.walk,
        )
        words = {place: f"{card} " for place, card in enumerate(game.rules.deck)}
        words |= {place: f"{move} " for place, move in enumerate(ACTIONS, kernel.FIRST_MOVE)}
        words[kernel.END] = "\n"
        # The text of each note. NumPy pads them all to one length with zero bytes.
        self.words = np.array([words.get(note, "").encode() for note in range(kernel.END + 1)])

    def play(self, seed: int, chunk: Chunk) -> tuple[str, Floats]:
        """A chunk's rows of CSV, and its tallies. It starts from a fresh shoe."""
        script = np.full(self.most_cards, ANY_CARD, np.int64)
        state = np.concatenate([new_state(seeded(seed, chunk.number)), script])
        numbers = np.empty((chunk.rounds, kernel.NUMBERS), np.int64)
        notes = np.empty(chunk.rounds * 2 * self.most_cards, np.uint8)  # ample room
        written = kernel.play_rounds(self.arrays, state, self.shoe.copy(), numbers, notes)
        return self._rows(numbers, notes[:written]), self._tallies(numbers, chunk.batches)

    def _rows(self, numbers: NDArray[np.int64], notes: NDArray[np.uint8]) -> str:
        game, bet = self.game, self.arrays.arrays.bet
        spelled = self.words.take(notes).tobytes().translate(None, delete=b"\0")
        lines = spelled.replace(b" \n", b"\n").decode().splitlines()
        counts: list[int | None] = [*game.counts] if game.count else [None]
        rows = []
        for moves, cards, place, seen, spots, net in zip(
            lines[::2], lines[1::2], *numbers.T.tolist(), strict=True
        ):
            units, others = self.units[place], game.others if spots else 0
            rows.append(log_row(units, spots, others, cards, moves, net / bet, counts[place], seen))
        return "".join(rows)

    def _tallies(self, numbers: NDArray[np.int64], batches: int) -> Floats:
        shoes = np.cumsum(numbers[:, kernel.CARDS_SEEN] == 0, dtype=np.int64)
        cells = shoes % batches, numbers[:, kernel.COUNT]
        nets = numbers[:, kernel.NET] / self.arrays.arrays.bet
        tallies = np.zeros((batches, len(self.game.counts), LUCK_WON + 1))
        for column, amounts in (ROUNDS, 1.0), (WON, nets), (SQUARES, nets**2):
            np.add.at(tallies[..., column], cells, amounts)
        return tallies


@contextmanager
def _ctrl_c_put_off() -> Iterator[threading.Event]:
    """Makes a first Ctrl-C only set this event. A second one interrupts as usual."""
    interrupted = threading.Event()

    def put_off(*_: object) -> None:
        interrupted.set()
        signal.signal(signal.SIGINT, signal.default_int_handler)

    is_main_thread = threading.current_thread() is threading.main_thread()
    if not is_main_thread or signal.getsignal(signal.SIGINT) is not signal.default_int_handler:
        yield interrupted
        return
    signal.signal(signal.SIGINT, put_off)
    try:
        yield interrupted
    finally:
        signal.signal(signal.SIGINT, signal.default_int_handler)
