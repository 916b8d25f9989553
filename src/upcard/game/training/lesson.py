"""The lessons: a few guided hands, played by the real engine, and what differs at a variation."""

from collections.abc import Iterator
from typing import NamedTuple

from upcard.engine import Move, Round, Rules, parse_cards
from upcard.engine.money import DOLLAR
from upcard.engine.script import steps
from upcard.game.coach.advice import Decision
from upcard.game.training.question import Choice, Mark, Posed, Question, move_choices, move_for
from upcard.game.view import results, words
from upcard.game.view.felt import felt_of, paid_felt
from upcard.strategy.player import observe
from upcard.tables.describe import differences

# Each hand's cards; then for each turn the move, what is said before it, and what is said after.
_HANDS: list[tuple[str, list[tuple[Move, str, str]]]] = [
    (
        "Kh 8s Qc 10d",
        [
            (
                Move.STAND,
                "The aim is to finish closer to 21 than the dealer, without going over. Numbers "
                "count as they read and faces count 10, so you have 20. Stand, to keep it.",
                "A win pays as much as you bet.",
            )
        ],
    ),
    (
        "5d 9c 3s 8h Jh",
        [
            (
                Move.HIT,
                "You have 8. You see one of the dealer's cards, the upcard; the other waits face "
                "down. No card can take you over 21, so hit: take another.",
                "The jack makes 18.",
            ),
            (
                Move.STAND,
                "Over 21 is a bust, and loses at once. Most cards would bust 18. Stand.",
                "The dealer has no choices, and must stand on 17 or more.",
            ),
        ],
    ),
    (
        "10s 6d 3h Kc 9s",
        [
            (
                Move.STAND,
                "13 is poor, but the dealer must draw to 16 or less, and often busts from a 6. "
                "Let the dealer take the risk: stand.",
                "Against a small upcard, a poor hand often wins by waiting.",
            )
        ],
    ),
    (
        "Ac 10h 5d 9d 9h 6s",
        [
            (
                Move.HIT,
                "An ace counts 11, or 1 if 11 would bust you. So this is soft 16, and one card "
                "cannot bust it. Hit.",
                "The ace now counts 1, which makes 15.",
            ),
            (
                Move.HIT,
                "15 wins only if the dealer busts, and from a 10 that is rare. Take the risk: hit.",
                "A hand of 21 stands by itself.",
            ),
        ],
    ),
    (
        "6h 5c 5s Qd 9c 3d",
        [
            (
                Move.DOUBLE,
                "11 against a 5 is as good as it gets. Double: put up a second bet, and take "
                "exactly one card.",
                "A double wins twice as much, or loses twice as much.",
            )
        ],
    ),
    (
        "8d 7h 8c Ks Qs 9d",
        [
            (
                Move.SPLIT,
                "16 is the worst hand, but two cards of equal value can be split into two hands, "
                "for a second bet. Split.",
                "Each hand takes a second card, and is played in turn.",
            ),
            (Move.STAND, "The first hand has 18. Stand.", "Now the second hand."),
            (Move.STAND, "This one has 17. Stand.", "A tie is a push: that bet comes back."),
        ],
    ),
    (
        "As Ad Jc 7c",
        [
            (
                Move.DECLINE,
                "An ace with a ten-value card is a blackjack, the best hand. The dealer's ace "
                "brings an offer of insurance, which on a blackjack is called even money. "
                "It loses in the long run, so say no.",
                "That is the game. Now take a seat, and try it with play money.",
            )
        ],
    ),
]

_FIRST_TABLE = "vegas"  # the one with the lesson's rules


class _Turn(NamedTuple):
    hand: int
    before: Round
    after: Round
    move: Move
    guide: str
    moral: str


def _turns() -> Iterator[_Turn]:
    for number, (cards, script) in enumerate(_HANDS, 1):
        start = Round(Rules(), 10 * DOLLAR, 1000 * DOLLAR)
        played = steps(start, parse_cards(cards), [move for move, _, _ in script])
        pauses = [round for _, round in played if not round.needs_card]
        for before, after, turn in zip(pauses, pauses[1:], script, strict=False):
            yield _Turn(number, before, after, *turn)


def lesson_step(step: int) -> Posed:
    """The first lesson's turn after so many right answers. Only its own move is taken."""
    turns = list(_turns())
    hand, before, after, move, guide, moral = turn = turns[step % len(turns)]

    def mark(key: str) -> Mark:
        if move_for(key) is not move:
            nudge = f"That is allowed, but this time choose {words.offer(move).label}."
            return Mark(False, nudge, asks_again=True)
        if not after.is_over:
            return Mark(True, moral, felt_of(after, active=after.active))
        result = results.result(after)
        text = f"{result.reason} {result.headline}. {moral}"
        ends = turn is turns[-1]
        return Mark(True, text, paid_felt(after), ends, _FIRST_TABLE if ends else "")

    question = Question(
        prompt=guide,
        note=f"Hand {hand} of {len(_HANDS)}",
        felt=felt_of(before, active=before.active),
        choices=move_choices(Decision(observe(before))),
    )
    return Posed(question, mark)


def differences_page(rules: Rules, step: int) -> Posed:
    """One rule that blackjack lacks, and then what it means for play."""
    pages = differences(rules)
    number = step % len(pages)
    rule, moral = pages[number]
    question = Question(
        prompt=rule,
        note=f"Difference {number + 1} of {len(pages)}",
        choices=(Choice("w", "What it means"),),
    )
    return Posed(question, lambda _: Mark(True, moral, ends=number + 1 == len(pages)))
