"""The hand calculator: each move's value, and the dealer's chances."""

from collections.abc import Mapping

from msgspec import Struct

from upcard.engine import BadInput, Card, Hand, Move, Rules, legal_moves, parse_cards
from upcard.engine.cards import SUITS, check_in_shoe
from upcard.game.view import words
from upcard.solver.answers import answers_for
from upcard.tables import Table
from upcard.web.api.study.answering import Bar, from_answers, move_bars, needs_solver, signed
from upcard.web.api.study.pictured import pictured
from upcard.web.api.visitor import Visitor

Picked = dict[str, tuple[Card, ...]]  # by the name of the field


class HandAsked(Struct):
    hand: str = ""
    dealer: str = ""
    seen: str = ""


def cards(visitor: Visitor, asked: HandAsked) -> object:
    """What has been picked so far. It never waits for the solver."""
    rules, is_live = visitor.table.rules, visitor.open_seats.study.is_live
    picked, problems = _read(rules, asked)
    if picked["seen"] and not is_live:
        problems["seen"] = str(needs_solver("Taking the cards seen into account"))
    hand, dealer = Hand(picked["hand"]), Hand(picked["dealer"])
    wanted = _wanted(rules, picked)
    return {
        "cards": {name: pictured(held, rules) for name, held in picked.items()},
        "words": {name: [*map(str, held)] for name, held in picked.items()},
        "totals": {
            "hand": words.total_words(rules, hand),
            "dealer": words.dealer_words(rules, dealer) * (len(dealer.cards) > 1),
        },
        "problems": problems,
        "wanted": wanted,
        "is_ready": not (problems or wanted),
        "dealer_shows": _face_up(rules),
        "ranks": [*dict.fromkeys(card.rank for card in rules.deck)],
        "suits": SUITS if rules.bonus_21 else (),
        "takes_seen": is_live and rules.shoe_size > 0,
    }


def values(visitor: Visitor, asked: HandAsked) -> object:
    table, study = visitor.table, visitor.open_seats.study
    picked, problems = _read(table.rules, asked)
    if problems or _wanted(table.rules, picked):
        raise BadInput(next(iter(problems.values()), "Pick your cards and the dealer's first."))
    if study.is_live:
        return study.ask(_exact, table, picked)
    if picked["seen"]:
        raise needs_solver("Taking the cards seen into account")
    return from_answers(visitor, _from_a_full_shoe, table, picked)


def _face_up(rules: Rules) -> int:
    return 2 if rules.exposes_hole_card else 1


def _wanted(rules: Rules, picked: Picked) -> str:
    """The field that needs the next card."""
    if len(picked["hand"]) < 2:
        return "hand"
    return "dealer" if len(picked["dealer"]) < _face_up(rules) else ""


def _read(rules: Rules, asked: HandAsked) -> tuple[Picked, dict[str, str]]:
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
    if len(picked["dealer"]) > _face_up(rules):
        shows = "two cards" if rules.exposes_hole_card else "one card"
        problems.setdefault("dealer", f"The dealer shows {shows}. Take the others away.")
    return picked, problems


def _exact(table: Table, picked: Picked) -> dict[str, object]:
    from upcard.solver.study import hand_values

    found = hand_values(table.rules, picked["hand"], picked["dealer"], picked["seen"])
    basis = "for the cards seen" if picked["seen"] else "from a full shoe"
    return _worded(table.rules, picked, found.ev, found.value, found.dealer, found.insurance, basis)


def _from_a_full_shoe(table: Table, picked: Picked) -> dict[str, object]:
    rules, answers = table.rules, answers_for(table.rules)
    hand, dealer = Hand(picked["hand"]), Hand(picked["dealer"])
    legal = legal_moves(rules, hand, dealer.cards[0].value)
    moves = answers.move_values(hand, dealer, legal) if legal else {}
    value = max(moves.values()) if moves else answers.standing_value(hand, dealer)
    chances = answers.dealer_chances(dealer)
    return _worded(rules, picked, moves, value, chances, None, "from a full shoe")


def _worded(
    rules: Rules,
    picked: Picked,
    moves: Mapping[Move, float],
    value: float,
    chances: Mapping[str, float],
    insurance: float | None,
    basis: str,
) -> dict[str, object]:
    hand, upcard = Hand(picked["hand"]), picked["dealer"][0].value
    best = max(moves, key=moves.__getitem__, default=None)
    gain = f"{'wins' if value >= 0 else 'loses'} ${abs(value) * 10:.2f} on a $10 bet"
    notes = [f"What each move wins, in bets{f', {basis}' * bool(rules.shoe_size)}."] * bool(best)
    if insurance is not None:
        advice = "take it" if insurance > 1e-12 else "decline it"
        notes.append(f"Insurance is worth {signed(f'{insurance:+.4f}')} bets: {advice}.")
    has_peeked = rules.peeks and upcard in (1, 10)
    return {
        "move": words.move_label(rules, hand, best) if best else "No move is left",
        "sentence": f"On average, this hand {gain}.",
        "values": move_bars(rules, hand, moves, best) if best else [],
        "notes": notes,
        "dealer_title": "The dealer ends on"
        + ", once the peek has found no blackjack" * has_peeked,
        "dealer": [
            Bar(ending.capitalize(), f"{chance:.1%}", chance / max(chances.values()))
            for ending, chance in chances.items()
            if chance or ending != "blackjack"
        ],
    }
