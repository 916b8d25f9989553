"""Any number of tables, each with one agent at it. Both environments are built on this."""

from collections import Counter
from collections.abc import Mapping, Sequence

import numpy as np
from gymnasium.error import ResetNeeded
from numpy.typing import NDArray

from upcard.classes.cards import card_kinds
from upcard.engine import BadInput, Card, Round, Rules
from upcard.engine.cards import check_in_shoe, read_cards
from upcard.engine.errors import all_of, quoted
from upcard.engine.script import steps
from upcard.gym import kernel, observations
from upcard.gym.kernel import ACTION_COUNT, MOST_DEALT, Outputs
from upcard.sim.kernel.generator import seeded
from upcard.sim.stepper.arrays import ACTIONS, stepped_table
from upcard.sim.stepper.places import SCRIPT
from upcard.sim.stepper.round import DEAL
from upcard.sim.stepper.shoe import ANY_CARD, new_state

RENDER_MODES = ["ansi"]


def not_an_action(given: object) -> BadInput:
    return BadInput(f"{quoted(given)} is not an action. Use 0 to {ACTION_COUNT - 1}.")


def first_cards(rules: Rules, options: object, known: Sequence[str]) -> tuple[Card, ...]:
    """The cards that a reset's options ask for. It refuses any option that is not `known`."""
    if not isinstance(options, Mapping):
        raise BadInput('Give the options as a dict, like {"cards": "T 9 6"}.')
    for name in options:
        if name not in known:
            raise BadInput(f"{quoted(name)} is not an option of reset. It takes {all_of(known)}.")
    cards = read_cards(options.get("cards", ()))
    if len(cards) > MOST_DEALT:
        raise BadInput(f"That is {len(cards):,} cards, and no round takes over {MOST_DEALT}.")
    check_in_shoe(cards, rules.decks, rules.deck)
    return cards


class AgentTables:
    """The tables' states, which the kernel steps. They cannot be dealt until they are seeded."""

    def __init__(
        self, rules: Rules, count: int, *, keep_shoe: bool, render_mode: str | None
    ) -> None:
        if keep_shoe and not rules.shoe_size:
            raise BadInput("Infinite decks have no shoe to keep. Leave out keep_shoe.")
        if render_mode is not None and render_mode not in RENDER_MODES:
            raise BadInput(f'The render mode cannot be {quoted(render_mode)}. Use "ansi".')
        stepped = stepped_table(rules, observations.MOST_CARDS)
        of_hands = [observations.hand_fields(rules, hand) for hand in stepped.hands]
        of_dealers = [(hand.total, hand.is_soft) for hand in stepped.dealers]
        self._rules, self._arrays, self._full_shoe = rules, stepped.arrays, stepped.shoe
        self._fields = np.array(of_hands, np.int64), np.array(of_dealers, np.int64)
        self._states = np.zeros((count, kernel.PLAIN_STATE_SIZE), np.int64)
        self._shoes = np.tile(stepped.shoe, (count, 1))
        self.space = observations.space_of(rules, keep_shoe=keep_shoe)
        self._deal_all = np.full(count, DEAL, np.int64)
        self.is_dealt = False
        if render_mode:
            self._keep_scripts()

    def seed(self, random: np.random.Generator, tables: Sequence[int]) -> None:
        """Gives each of these tables a fresh shoe, and a random stream of its own."""
        seed = int(random.integers(2**63))
        for stream, table in enumerate(tables):
            self._states[table, : kernel.MASK] = new_state(seeded(seed, stream))[: kernel.MASK]
            self._shoes[table] = self._full_shoe

    def new_outputs(self) -> Outputs:
        count = len(self._states)
        return Outputs(
            observations=np.empty((count, len(self.space)), np.int64),
            masks=np.empty((count, ACTION_COUNT), np.int8),
            rewards=np.empty(count),
            terminated=np.empty(count, bool),
            illegal=np.empty(count, bool),
        )

    def kinds_of(self, typed: Sequence[Card], random: np.random.Generator) -> list[int]:
        """Typed cards as the shoe's kinds. Where suits matter, a card with none gets any."""
        rules = self._rules
        kind_of = {card: at for at, kind in enumerate(card_kinds(rules)) for card in kind.cards}
        decks = rules.decks_in_shoe or len(typed)
        unused, kinds = Counter(rules.deck * decks), [0] * len(typed)
        # The cards that are named most exactly choose first, so that none is taken from them.
        choices = [sum(map(card.could_be, rules.deck)) for card in typed]
        for place in sorted(range(len(typed)), key=choices.__getitem__):
            fitting = [card for card in unused.elements() if typed[place].could_be(card)]
            chosen = fitting[random.integers(len(fitting))]
            unused[chosen] -= 1
            kinds[place] = kind_of[chosen]
        return kinds

    def deal(
        self, outputs: Outputs, first: Sequence[int] = (), only: NDArray[np.bool] | None = None
    ) -> None:
        """Starts a round at all tables, or `only` at some, with these kinds of card `first`."""
        if first and not self._has_scripts:
            self._keep_scripts()
        if self._has_scripts:
            script = [*first, *[ANY_CARD] * (MOST_DEALT - len(first))]
            dealt_to = slice(None) if only is None else only
            self._states[dealt_to, kernel.CARDS : kernel.MOVES] = script
        orders = self._deal_all if only is None else np.where(only, self._deal_all, kernel.WAIT)
        self._run(orders, outputs, is_reset=True)
        self.is_dealt = True

    def step(self, actions: NDArray[np.int64], outputs: Outputs) -> None:
        """Makes a move at each table. One whose round has ended deals the next instead."""
        if (wrong := self._run(actions, outputs, is_reset=False)) >= 0:
            raise not_an_action(int(actions[wrong]))

    def have_ended(self) -> NDArray[np.bool]:
        """Whether each table's round has ended."""
        return np.equal(self._states[:, kernel.MASK], kernel.ENDED)

    def check_dealt(self) -> None:
        if not self.is_dealt:
            raise ResetNeeded("Call reset() to deal the first round.")

    def text(self, table: int) -> str:
        """A table's round so far, as `upcard replay` prints it for a bet of $1."""
        from upcard.reports.round import round_lines  # its imports are too slow for every agent

        self.check_dealt()
        state, kinds = self._states[table].tolist(), card_kinds(self._rules)
        cards = [kinds[kind].card for kind in state[kernel.CARDS : state[SCRIPT]]]
        moves = [ACTIONS[action] for action in state[kernel.MOVES : state[kernel.NEXT_MOVE]]]
        *_, (_, round) = steps(Round(self._rules), cards, moves)
        return "\n".join(round_lines(round)) + "\n"

    @property
    def _has_scripts(self) -> bool:
        return self._states.shape[1] > kernel.PLAIN_STATE_SIZE

    def _keep_scripts(self) -> None:
        """Makes room for each round's cards and moves. Stepping is faster without."""
        added = kernel.SCRIPTED_STATE_SIZE - kernel.PLAIN_STATE_SIZE
        self._states = np.pad(self._states, ((0, 0), (0, added)))
        self._states[:, kernel.NEXT_MOVE] = kernel.MOVES  # for the rounds that are under way

    def _run(self, actions: NDArray[np.int64], outputs: Outputs, *, is_reset: bool) -> int:
        return kernel.step_all(
            self._arrays, self._fields, self._states, self._shoes, actions, is_reset, outputs
        )
