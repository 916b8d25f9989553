"""Totals, choices, the peek, insurance and side bets, in words."""

from collections import Counter
from collections.abc import Iterator

from msgspec.structs import replace

from upcard.engine import Card, Hand, Move, Phase, Round, Rules, Spot
from upcard.engine.errors import one_of
from upcard.engine.moves import doubles_free, is_blackjack, splits_free
from upcard.engine.payout import HUGE_BET, INSURANCE_PAYS, insurance_cost, insurance_net
from upcard.engine.spot import SidePayout
from upcard.game.view.model import Amount, Offer, Verdict

_OFFERS = {
    Move.HIT: ("h", "Hit"),
    Move.STAND: ("s", "Stand"),
    Move.DOUBLE: ("d", "Double"),
    Move.SPLIT: ("p", "Split"),
    Move.SURRENDER: ("r", "Surrender"),
    Move.INSURE: ("i", "Insure"),
    Move.DECLINE: ("n", "No insurance"),
}
_RANK_NAMES = {"A": "ace", "J": "jack", "Q": "queen", "K": "king", "T": "10"}
_SUIT_NAMES = {"♠": "spades", "♥": "hearts", "♦": "diamonds", "♣": "clubs"}
_BLACKJACK = Hand.of(1, 10)


def offer(move: Move) -> Offer:
    return Offer(move, *_OFFERS[move])


def card_name(card: Card) -> str:
    """A card spelled out for screen readers, which stumble over suit symbols."""
    rank = _RANK_NAMES.get(card.rank, card.rank)
    return f"{rank} of {_SUIT_NAMES[card.suit]}" if card.suit else rank


def an_upcard(value: int) -> str:
    return {1: "an ace", 8: "an 8"}.get(value, f"a {value}")


def total_words(rules: Rules, hand: Hand) -> str:
    if not hand.cards:
        return ""
    if hand.values == [1]:
        return "ace"
    if is_blackjack(rules, hand):
        return "blackjack"
    if hand.is_bust:
        return f"{hand.total}, bust"
    return f"soft {hand.total}" if hand.is_soft else str(hand.total)


def is_pushing_22(rules: Rules, dealer: Hand) -> bool:
    return rules.dealer_22_pushes and dealer.total == 22


def dealer_words(rules: Rules, dealer: Hand) -> str:
    if is_pushing_22(rules, dealer):
        return "22, pushes"
    is_just_21 = dealer.is_natural and not rules.dealer_blackjack_beats_21
    return "21" if is_just_21 else total_words(rules, dealer)


def verdict(net: int) -> Verdict:
    if net == 0:
        return "push"
    return "win" if net > 0 else "lose"


def dollars(cents: int) -> str:
    """An amount in dollars, without its sign."""
    return Amount.of(abs(cents)).text


def one_in(chance: float) -> str:
    """The N of "1 in N" for this chance, to two figures: `1,200`."""
    rounded = float(f"{1 / chance:.2g}")
    return f"{rounded:,.0f}"


def offers(round: Round) -> tuple[Offer, ...]:
    return tuple(
        replace(offer(move), label=move_label(round.rules, round.hand, move))
        for move in round.legal_moves
    )


def is_even_money(rules: Rules, hand: Hand) -> bool:
    """Whether insuring this hand makes it win exactly one bet, whatever the dealer holds."""
    if not is_blackjack(rules, hand):
        return False
    insured = Spot(HUGE_BET, hands=(hand,), insured=True)
    dealers = Hand.of(1, 10), Hand.of(1, 9)
    return all(insured.settle(rules, dealer).net == HUGE_BET for dealer in dealers)


def move_label(rules: Rules, hand: Hand, move: Move) -> str:
    """What a move is called for this hand."""
    if move in (Move.INSURE, Move.DECLINE) and is_even_money(rules, hand):
        return "Even money" if move is Move.INSURE else "No even money"
    if move is Move.SURRENDER and hand.doubled:
        return "Rescue"
    # Where every double is free, as on the TI-83, it is just "Double".
    if move is Move.DOUBLE and rules.free_double_on != "any" and doubles_free(rules, hand):
        return "Free double"
    if move is Move.DOUBLE and hand.doubled:
        return "Redouble"
    if move is Move.SPLIT and splits_free(rules, hand):
        return "Free split"
    return offer(move).label


def move_name(move: Move, *, is_doubled: bool, stand_word: str = "stand") -> str:
    """What a sentence calls a move, which has another name once the hand has doubled."""
    if move is Move.STAND:
        return stand_word
    after_a_double = {Move.SURRENDER: "rescue", Move.DOUBLE: "redouble"}
    return after_a_double.get(move, move.value) if is_doubled else move.value


def own_spot(round: Round, turn: int) -> str:
    """Which of the player's spots this is, as `Spot 2`, or nothing if they have only one."""
    owned = [spot.own for spot in round.spots]
    return f"Spot {owned[: turn + 1].count(True)}" if owned.count(True) > 1 else ""


def _on_spot(round: Round, turn: int) -> str:
    spot = own_spot(round, turn)
    return f" on {spot.lower()}" if spot else ""


def prompt(round: Round) -> str:
    """The question that the player is being asked."""
    if round.phase is Phase.INSURANCE:
        return _insurance_prompt(round)
    rules, hand = round.rules, round.hand
    split = f"hand {round.active + 1} of {len(round.hands)}" if hand.split else ""
    which = ", ".join(filter(None, [own_spot(round, round.turn), split])).capitalize()
    have = "doubled to" if hand.doubled else "have"
    against = an_upcard(round.upcard.value)
    if rules.exposes_hole_card:
        against = f"the dealer's {dealer_words(rules, round.dealer_shown)}"
    you = f"{which}: you" if which else "You"
    return f"{you} {have} {total_words(rules, hand)} against {against}."


def _insurance_prompt(round: Round) -> str:
    on_spot, bet, has_money = _on_spot(round, round.turn), round.spot.bet, round.cash is not None
    cost = f" for {dollars(insurance_cost(bet))}" if has_money else ""
    if is_even_money(round.rules, round.hand):
        win = dollars(bet) if has_money else "win"
        return f"Even money{on_spot}? Insuring{cost} makes your blackjack a sure {win}."
    return f"Insurance{on_spot}{cost}? It pays {INSURANCE_PAYS}:1 if the dealer has blackjack."


def is_opening_deal(round: Round) -> bool:
    """Whether the first cards are still going round the table."""
    is_first = len(round.hand.cards) < 2 and not round.hand.split
    return round.phase is Phase.DEALER_CARD or (round.phase is Phase.PLAYER_CARD and is_first)


def has_peeked(round: Round) -> bool:
    return not is_opening_deal(round) and round.phase is not Phase.INSURANCE and round.peek_is_due


def peek(round: Round) -> str:
    found = "blackjack" if is_blackjack(round.rules, round.dealer_shown) else "no blackjack"
    return f"The dealer peeked under the {card_name(Card(round.upcard.rank))}: {found}."


def insurance(round: Round) -> str:
    """How the player's insurance was settled, once that is known."""
    bets = [spot.bet for spot in round.spots if spot.own and spot.insured]
    if not bets or round.is_void or not (round.is_over or has_peeked(round)):
        return ""
    net = sum(insurance_net(round.rules, round.dealer_shown, bet) for bet in bets)
    amount = f" {dollars(net)}" if round.cash is not None else ""
    return f"Insurance {'wins' if net > 0 else 'loses'}{amount}."


def side_payouts(round: Round, turn: int, *, settled: bool) -> tuple[SidePayout | None, ...]:
    """A spot's side bets. Until the round is `settled`, only those that its first cards decide."""
    spot = round.spots[turn]
    if settled and spot.sides:
        return round.settlements[turn].sides
    if not spot.sides or is_opening_deal(round):
        return (None,) * len(spot.sides)
    payouts: list[SidePayout | None] = []
    for side_bet, cents in spot.sides:
        reads = side_bet.kind.reads_dealer
        won = side_bet.won(round.rules, spot.first_cards, Hand((round.upcard,)))
        waits = reads == "final hand" or (
            reads == "blackjack" and won != side_bet.won(round.rules, spot.first_cards, _BLACKJACK)
        )
        payouts.append(None if waits else SidePayout(side_bet, won, side_bet.net(won, cents)))
    return tuple(payouts)


def side_win(round: Round, turn: int, paid: SidePayout) -> str:
    name = paid.side_bet.title + _on_spot(round, turn)
    return f"{name} wins {dollars(paid.net)}: {paid.side_bet.label(paid.won).lower()}."


def side_wins(round: Round) -> list[str]:
    return [side_win(round, turn, paid) for turn, paid in _decided_sides(round) if paid.net > 0]


def side_losses(round: Round) -> list[str]:
    """A sentence for each side bet that lost, with its losses on all spots added up."""
    lost: Counter[str] = Counter()
    for _, paid in _decided_sides(round):
        lost[paid.side_bet.title] += max(-paid.net, 0)
    return [f"{title} loses {dollars(cents)}." for title, cents in lost.items() if cents]


def _decided_sides(round: Round) -> Iterator[tuple[int, SidePayout]]:
    for turn in range(len(round.spots)):
        for paid in side_payouts(round, turn, settled=round.is_over):
            if paid:
                yield turn, paid


def lines(round: Round) -> tuple[str, ...]:
    """What has happened that the cards alone do not tell. A result tells of side bets won."""
    said = [peek(round)] if _peek_matters(round) else []
    said.append(insurance(round))
    if not round.is_over:
        said += side_wins(round)
    said += side_losses(round)
    if round.spot.own and round.hand.is_split_ace and not round.rules.hit_split_aces:
        said.append("Split aces take one card each.")
    if round.hand.doubled and Move.SURRENDER in round.legal_moves:
        said.append("Rescue takes this double back, and gives up the rest.")
    said.append(_short_of_cash(round))
    return tuple(line for line in said if line)


def _peek_matters(round: Round) -> bool:
    """Once the hole card is turned, only a peek that ended the round needs explaining."""
    return has_peeked(round) and (not round.is_over or is_blackjack(round.rules, round.dealer))


def _short_of_cash(round: Round) -> str:
    missing = [
        move for move in replace(round, cash=None).legal_moves if move not in round.legal_moves
    ]
    return f"You have too little cash to {one_of(missing)}." if missing else ""
