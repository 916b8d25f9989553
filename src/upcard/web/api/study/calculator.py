"""The hand calculator: each move's value, and the dealer's chances."""

from msgspec import Struct

from upcard.engine import BadInput, Card, Hand, Rules, parse_cards
from upcard.engine.cards import SUITS, check_in_shoe
from upcard.game.coach.hands import (
    before_the_peek,
    dealers_endings,
    insurance_verdict,
    is_after_a_peek,
)
from upcard.game.coach.lookup import Basis, full_shoe_basis
from upcard.game.view import words
from upcard.web.api.study.answering import Bar, move_bars, note_on_bars, pictured, with_true_minus
from upcard.web.api.visitor import Visitor

Picked = dict[str, tuple[Card, ...]]  # by the name of the field


class HandAsked(Struct):
    hand: str = ""
    dealer: str = ""
    seen: str = ""


def cards(visitor: Visitor, asked: HandAsked) -> object:
    """What has been picked so far. It never waits for the solver."""
    rules = visitor.table.rules
    picked, problems = _read_cards(rules, asked)
    hand, dealer = Hand(picked["hand"]), Hand(picked["dealer"])
    wanted = _field_to_fill(rules, picked)
    return {
        "cards": {name: pictured(held, rules) for name, held in picked.items()},
        "totals": {
            "hand": words.total_words(rules, hand),
            "dealer": words.dealer_words(rules, dealer) if len(dealer.cards) > 1 else "",
        },
        "problems": problems,
        "wanted": wanted,
        "is_ready": not (problems or wanted),
        "dealer_shows": _dealer_cards_shown(rules),
        "ranks": [*dict.fromkeys(card.rank for card in rules.deck)],
        "suits": SUITS if rules.bonus_21 else (),
        "takes_seen": rules.shoe_size > 0,
    }


def values(visitor: Visitor, asked: HandAsked) -> object:
    rules = visitor.table.rules
    picked, problems = _read_cards(rules, asked)
    if problems or _field_to_fill(rules, picked):
        raise BadInput(next(iter(problems.values()), "Pick your cards and the dealer's first."))
    return visitor.study.ask(_hand_data, rules, picked)


def _dealer_cards_shown(rules: Rules) -> int:
    return 2 if rules.exposes_hole_card else 1


def _field_to_fill(rules: Rules, picked: Picked) -> str:
    """The name of the field that needs the next card, or "" if none does."""
    if len(picked["hand"]) < 2:
        return "hand"
    return "dealer" if len(picked["dealer"]) < _dealer_cards_shown(rules) else ""


def _read_cards(rules: Rules, asked: HandAsked) -> tuple[Picked, dict[str, str]]:
    picked: Picked = dict.fromkeys(HandAsked.__struct_fields__, ())
    problems: dict[str, str] = {}
    for name in picked:
        try:
            held = parse_cards(getattr(asked, name))
            check_in_shoe(held, "infinite", rules.deck)
            picked[name] = held
            if not problems:
                check_in_shoe(sum(picked.values(), ()), rules.decks, rules.deck)
        except BadInput as error:
            problems[name] = str(error)
    if (hand := Hand(picked["hand"])).is_bust:
        problems.setdefault("hand", f"That is bust, at {hand.total}. Take a card away.")
    elif 0 < rules.charlie < len(hand.cards):
        problems.setdefault("hand", f"{rules.charlie} cards win at once here. Take a card away.")
    if len(picked["dealer"]) > _dealer_cards_shown(rules):
        shows = "two cards" if rules.exposes_hole_card else "one card"
        problems.setdefault("dealer", f"The dealer shows {shows}. Take the others away.")
    return picked, problems


def _hand_data(rules: Rules, picked: Picked) -> dict[str, object]:
    """Solves the hand, and words its values for the page."""
    from upcard.solver.study import hand_values

    seen = picked["seen"]
    found = hand_values(rules, picked["hand"], picked["dealer"], seen)
    dealer_title = "The dealer ends on"
    if unpeeked := before_the_peek(rules, found, seen):
        found = unpeeked
    elif is_after_a_peek(rules, found):
        dealer_title += ", once the peek has found no blackjack"
    best, notes = found.best, []
    if best:
        basis = Basis.CARDS_SEEN if seen and rules.shoe_size else full_shoe_basis(rules)
        notes.append(note_on_bars(basis))
    if found.insurance is not None:
        worth = with_true_minus(f"{found.insurance:+.4f}")
        notes.append(f"Insurance is worth {worth} bets: {insurance_verdict(found.insurance)}.")
    gain = f"{'wins' if found.value >= 0 else 'loses'} ${abs(found.value) * 10:.2f} on a $10 bet"
    return {
        "move": words.move_label(rules, found.hand, best) if best else "No move is left",
        "sentence": f"On average, this hand {gain}.",
        "values": move_bars(rules, found.hand, found.ev, best) if best else [],
        "notes": notes,
        "dealer_title": dealer_title,
        "dealer": [
            Bar(ending.capitalize(), f"{chance:.1%}", chance / max(found.dealer.values()))
            for ending, chance in dealers_endings(found).items()
        ],
    }
