"""A short rule as a sentence, and a reason for it that a learner can remember."""

from collections.abc import Mapping

from upcard.engine import Hand, Move, Rules
from upcard.engine.errors import all_of
from upcard.engine.moves import doubles_free, splits_free
from upcard.strategy.reasons import FREE_SPLIT, SOFT_IS_SAFE, sentence, what_a_ten_makes, why_split
from upcard.strategy.rows import UPCARDS, Row, example_of
from upcard.strategy.short_chart import ShortRule
from upcard.tables import Table

OTHERWISE = "Otherwise, hit."
WHY_OTHERWISE = "The hands that are left are too weak to keep, so try to improve them."

_SMALL_CARDS = {2, 3, 4, 5, 6}  # with one of these up, the dealer busts most
_NUMBERS = ["one", "two", "three", "four", "five", "six", "seven", "eight", "nine", "ten"]


def heading_for(size: int) -> str:
    """Such as "The chart in ten rules"."""
    number = _NUMBERS[size - 1] if 0 < size <= len(_NUMBERS) else size
    return f"The chart in {number} {'rule' if size == 1 else 'rules'}"


def sentence_for(rule: ShortRule, table: Table) -> str:
    """Such as "Double hard 10 or 11 against 2 to 9." or "Split aces and 8s."."""
    verb = f"{table.stand_word} on" if rule.move is Move.STAND else rule.move.value
    against = "" if rule.upcards == UPCARDS else f" against {_upcards(rule.upcards)}"
    return sentence(f"{verb} {_hands(rule)}{against}")


def reason_for(rule: ShortRule, rules: Rules, dealer_busts: Mapping[int, float]) -> str:
    """Why the rule is a good one at this table, where the dealer busts so often by upcard."""
    match rule.move:
        case Move.SPLIT:
            return _why_split(rule, rules)
        case Move.DOUBLE:
            return _why_double(rule, rules)
        case Move.SURRENDER:
            return "Played out, this wins about one time in four at best. Losing half is cheaper."
    return _why_stand(rule, dealer_busts)


def notes_for(table: Table) -> list[str]:
    """What a newcomer must know to follow the rules."""
    rules = table.rules
    notes = {
        "Follow the first rule that fits and whose move is allowed.": True,
        "A hand is soft while an ace in it counts 11, and hard otherwise.": True,
        "A pair that you do not split goes by its total.": Move.SPLIT in table.moves,
        "Once you have doubled, stand.": rules.double_rescue or rules.max_doubles > 1,
        "Never take insurance.": rules.offers_insurance,
    }
    return [note for note, holds in notes.items() if holds]


def cost_in_words(ev: float, chart_ev: float, table: Table) -> str:
    """What the rules give up beside the whole chart, in money and as a share of each bet."""
    cost = chart_ev - ev
    if round(cost, 5) <= 0:
        return "Here these rules do as well as the whole chart."
    if not table.house.money:
        return f"These rules give up {cost:.3%} of a win a round, beside the whole chart."
    cents = round(cost * 100 * 100)
    price = {0: "under a cent", 1: "about 1 cent"}.get(cents, f"about {cents} cents")
    if cents >= 100:
        price = f"${cents / 100:.2f}"
    return (
        f"Beside the whole chart, these rules cost {price} for every $100 that you bet "
        f"({cost:.3%}). In all, you {'win' if ev > 0 else 'lose'} ${abs(ev) * 100:.2f} per $100 "
        "on average."
    )


def _hands(rule: ShortRule) -> str:
    if rule.kind == "pair":
        return all_of("aces" if card == 1 else f"{card}s" for card in rule.hands)
    totals = rule.hands
    if totals[-1] == 21 and len(totals) > 1:
        return f"{rule.kind} {totals[0]} or more"
    return f"{rule.kind} {_run([str(total) for total in totals])}"


def _upcards(upcards: tuple[int, ...]) -> str:
    names = ["ace" if card == 1 else str(card) for card in upcards]
    if len(names) == 1:
        return f"{'an' if upcards[0] in (1, 8) else 'a'} {names[0]}"
    return _run(names)


def _run(names: list[str]) -> str:
    """Such as "9", "9 or 10" or "9 to 11"."""
    if len(names) <= 2:
        return " or ".join(names)
    return f"{names[0]} to {names[-1]}"


def _why_split(rule: ShortRule, rules: Rules) -> str:
    if all(splits_free(rules, Hand.of(card, card)) for card in rule.hands):
        return sentence(FREE_SPLIT)
    return " ".join(dict.fromkeys(sentence(why_split(card)) for card in rule.hands))


def _why_double(rule: ShortRule, rules: Rules) -> str:
    hands = _examples(rule)
    if rule.kind == "soft":
        safe = sentence(SOFT_IS_SAFE)
    elif rule.hands[0] >= 7 and rule.hands[-1] <= 11:
        safe = sentence(what_a_ten_makes(hands))
    else:
        safe = ""
    if all(doubles_free(rules, hand) for hand in hands):
        gain = "The double is free, so it can win twice as much at no extra cost."
    elif _is_against_small_cards(rule):
        gain = "Bet more while the dealer shows a small card, and so is likeliest to bust."
    elif rule.kind == "hard" and safe and max(map(_strength, rule.upcards)) < rule.hands[0]:
        gain = "Bet more when your total is higher than the dealer's card."
    elif safe:
        gain = "With so good a start, bet more."
    else:
        gain = "You would seldom take a second card, so take the first for twice the bet."
    return f"{safe} {gain}".strip()


def _why_stand(rule: ShortRule, dealer_busts: Mapping[int, float]) -> str:
    lowest = rule.hands[0]
    if rule.kind == "soft":
        if lowest >= 18:
            return "It is a fair total already, and a card spoils it more often than it helps."
        return "Another card would spoil it about as often as improve it."
    if lowest >= 17:
        return "Most cards would bust you, and a bust loses even if the dealer busts too."
    if not _is_against_small_cards(rule):
        return "Many cards would bust you, and a bust loses even if the dealer busts too."
    least = min(dealer_busts[card] for card in rule.upcards)
    busts = f"at least {int(least * 100)}% of the time"
    if rule.hands == (12,):
        return f"Only a ten-value card busts 12, but from these the dealer busts {busts}. Wait."
    return f"From a small card the dealer busts {busts}, so do not bust first."


def _examples(rule: ShortRule) -> list[Hand]:
    return [example_of(Row(rule.kind, hand)) for hand in rule.hands]


def _strength(upcard: int) -> int:
    return 11 if upcard == 1 else upcard


def _is_against_small_cards(rule: ShortRule) -> bool:
    return _SMALL_CARDS.issuperset(rule.upcards)
