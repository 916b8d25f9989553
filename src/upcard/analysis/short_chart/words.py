"""A short rule as a sentence, and a reason for it that a learner can remember."""

from upcard.engine import Hand, Move, Rules, card_of
from upcard.engine.errors import all_of
from upcard.engine.moves import doubles_free, splits_free
from upcard.solver.answers import Answers
from upcard.strategy.rows import UPCARDS, Row, example_of
from upcard.strategy.short_chart import ShortRule

_VERBS = {
    Move.HIT: "Hit",
    Move.STAND: "Stand on",
    Move.DOUBLE: "Double",
    Move.SPLIT: "Split",
    Move.SURRENDER: "Surrender",
}
_SMALL_CARDS = {2, 3, 4, 5, 6}  # with one of these up, the dealer must draw, and busts most


def sentence_for(rule: ShortRule) -> str:
    """Such as "Double hard 10 or 11 against 2 to 9." or "Split aces and 8s."."""
    verb, hands = _VERBS[rule.move], _hands(rule)
    if rule.upcards == UPCARDS:
        return f"{verb} {hands}."
    return f"{verb} {hands} against {_upcards(rule.upcards)}."


def reason_for(rule: ShortRule, answers: Answers) -> str:
    """Why the rule is a good one at this table."""
    match rule.move:
        case Move.SPLIT:
            return _why_split(rule, answers.rules)
        case Move.DOUBLE:
            return _why_double(rule, answers.rules)
        case Move.STAND:
            return _why_stand(rule, answers)
        case Move.SURRENDER:
            return "Played out, these lose more than half the bet on average. Half is cheaper."
    return "This is an exception to the rules below it: here a plain card does better."


def _hands(rule: ShortRule) -> str:
    if rule.kind == "pair":
        pairs = all_of("aces" if card == 1 else f"{card}s" for card in rule.hands)
        return pairs if rule.move is Move.SPLIT else f"a pair of {pairs.replace(' and ', ' or ')}"
    totals = rule.hands
    if totals[-1] == 21 and len(totals) > 1:
        return f"{rule.kind} {totals[0]} or more"
    return f"{rule.kind} {_run([str(total) for total in totals])}"


def _upcards(upcards: tuple[int, ...]) -> str:
    names = ["an ace" if card == 1 else str(card) for card in upcards]
    if len(names) == 1 and upcards != (1,):
        return "an 8" if upcards == (8,) else f"a {names[0]}"
    if len(names) > 2 and upcards[-1] == 1:
        return f"{names[0]} to ace"
    return _run(names)


def _run(names: list[str]) -> str:
    """Such as "9", "9 or 10" or "9 to 11"."""
    if len(names) <= 2:
        return " or ".join(names)
    return f"{names[0]} to {names[-1]}"


def _why_split(rule: ShortRule, rules: Rules) -> str:
    if all(splits_free(rules, Hand.of(card, card)) for card in rule.hands):
        return "The house pays for the second hand, so it can only win you more."
    reasons = []
    if 1 in rule.hands:
        reasons.append("Two aces are only 12, but each alone starts a hand at 11.")
    if 8 in rule.hands:
        reasons.append("Two 8s are 16, the worst total, so start again from 8.")
    if set(rule.hands) - {1, 8}:
        if _is_against_small_cards(rule):
            reasons.append("A small card up is the dealer's weak spot, so play two hands at it.")
        else:
            reasons.append("Two fresh starts do better than the one total that the pair makes.")
    return " ".join(reasons)


def _why_double(rule: ShortRule, rules: Rules) -> str:
    hands = _examples(rule)
    if all(doubles_free(rules, hand) for hand in hands):
        return "The double is free: it can win twice as much, and risks no more."
    if all(hand.is_soft for hand in hands):
        if _is_against_small_cards(rule):
            return "One card cannot bust a soft hand, and the dealer is weak: bet more."
        return "One card cannot bust a soft hand, and often makes it a strong one."
    if all(8 <= hand.total <= 11 for hand in hands):
        made = _run([str(hand.add(card_of(10)).total) for hand in hands])
        return f"Tens are the commonest card, and one makes you {made}: bet more while it can."
    return "One more card is all that these want, so take it for twice the bet."


def _why_stand(rule: ShortRule, answers: Answers) -> str:
    hands = _examples(rule)
    lowest = min(hand.total for hand in hands)
    if lowest >= 18 and all(hand.is_soft for hand in hands):
        return "That is a good total already, and more cards spoil it than improve it."
    if lowest >= 17 and not any(hand.is_soft for hand in hands):
        return "Most cards would bust you, and a bust loses even if the dealer busts too."
    if _is_against_small_cards(rule):
        busts = min(answers.dealer_chances(card)["bust"] for card in rule.upcards)
        return (
            f"With a small card up the dealer must draw, and busts at least {int(busts * 100)}% "
            "of the time. Let the dealer take the risk."
        )
    return "Another card risks more than it can gain."


def _examples(rule: ShortRule) -> list[Hand]:
    return [example_of(Row(rule.kind, hand)) for hand in rule.hands]


def _is_against_small_cards(rule: ShortRule) -> bool:
    return _SMALL_CARDS.issuperset(rule.upcards)
