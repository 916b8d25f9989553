"""Valuing a round as it ends, from the table's kept answers.

That settles most bets, and every move on the chart. The rest need the solver, so they are saved
with the cards seen, and the coach values them in the background.
"""

from collections.abc import Iterator, Sequence
from operator import mul

from msgspec.structs import replace

from upcard.counting import IndexPlay
from upcard.counting.systems import by_value
from upcard.engine import BadInput, Card, Move, Round, Rules, Shoe, legal_moves, parse_cards
from upcard.game.counter import chosen_plays
from upcard.game.seat.rounds import retrace, walk
from upcard.game.settings import Settings
from upcard.solver.answers import Summary, saved_summary
from upcard.store import SavedRound, SavedShoe
from upcard.store.saved import (
    CountingGain,
    Entry,
    SideNet,
    SideStakes,
    UnvaluedBet,
    UnvaluedMove,
    Valuation,
)
from upcard.strategy.chart import Chart
from upcard.strategy.player import Observation, observe
from upcard.strategy.rows import column_of

_FEWEST_CARDS_TO_ESTIMATE = 78  # a deck and a half


def value_round(saved: SavedRound, after: SavedShoe, settings: Settings) -> Valuation | None:
    """Values a finished round, unless it was void. `after` is the shoe as the round left it."""
    rules, ended = saved.table.rules, retrace(saved)
    if ended.is_void:
        return None
    summary, discards = saved_summary(rules), parse_cards(after.discards)
    valuation = Valuation(list(_side_bets(ended, saved.forfeited)), [])
    if rules.shoe_size and discards:
        bet = UnvaluedBet(saved.bet, by_value(discards))
        if summary and not needs_exact_value(rules, bet):
            gain = estimated_gain(summary, bet) * bet.cents
            valuation.entries.append(Entry(CountingGain(), 1, gain))
        else:
            valuation.waiting.append(bet)
    chart = summary.chart if summary else None
    for round, observation, made in _own_decisions(saved, ended, discards):
        if not (chart and _is_on_chart(chart, observation, made)):
            valuation.waiting.append(
                UnvaluedMove(
                    hand=observation.hand,
                    dealer=observation.dealer,
                    legal=observation.legal_moves,
                    hands=observation.hands,
                    seen=observation.seen,
                    bet=round.spot.bet,
                    made=made,
                    staked=_staked_on_hands(round),
                    system=settings.system,
                    plays=_plays_against_dealer(settings, observation, chart),
                    start_count=settings.start_count,
                    deck_estimate=settings.deck_estimate,
                    rounding=settings.rounding,
                )
            )
    return valuation


def needs_exact_value(rules: Rules, bet: UnvaluedBet) -> bool:
    """Whether so few cards were left for this bet that `estimated_gain` would be biased."""
    return rules.shoe_size - sum(bet.seen) < _FEWEST_CARDS_TO_ESTIMATE


def estimated_gain(summary: Summary, bet: UnvaluedBet) -> float:
    """What the cards seen add to the round's return, by Griffin's effects of removal.

    A card's effect grows as the shoe shrinks.
    """
    size = summary.rules.shoe_size
    effects = sum(map(mul, summary.removal, bet.seen))
    return float(effects * (size - 1) / max(size - sum(bet.seen), 1))


def with_cash(observation: Observation) -> Observation:
    """The same decision for a player who can pay for any move."""
    if Move.INSURE in observation.legal_moves:
        return observation
    rules, hand, hands = observation.rules, observation.hand, observation.hands
    legal = legal_moves(rules, hand, observation.upcard, hands=hands)
    return replace(observation, legal_moves=legal)


def _is_on_chart(chart: Chart, observation: Observation, made: Move | None) -> bool:
    """Whether the move is the chart's, and not its second choice for want of cash."""
    return made is chart.choose(observation) and made is chart.choose(with_cash(observation))


def _own_decisions(
    saved: SavedRound, ended: Round, discards: Sequence[Card]
) -> Iterator[tuple[Round, Observation, Move | None]]:
    """Each move made, and the leaving of a forfeited round."""
    shoe = Shoe(saved.table.rules)
    shoe.discards = list(discards)
    for before, step, _ in walk(saved):
        if not isinstance(step, Move):
            shoe.on_table.append(step)
        elif before.spot.own:
            yield before, observe(before, shoe), step
    if saved.forfeited:
        yield ended, observe(ended, shoe), None


def _staked_on_hands(round: Round) -> int:
    return round.staked - sum(cents for spot in round.spots for _, cents in spot.sides)


def _side_bets(round: Round, forfeited: bool) -> Iterator[Entry]:
    for spot in round.spots:
        yield from (Entry(SideStakes(side_bet), 1, cents) for side_bet, cents in spot.sides)
        if forfeited:
            yield from (Entry(SideNet(), 1, -cents) for _, cents in spot.sides)
        elif spot.sides:
            payouts = spot.settle(round.rules, round.dealer).sides
            yield from (Entry(SideNet(), 1, paid.net) for paid in payouts)


def _plays_against_dealer(
    settings: Settings, observation: Observation, chart: Chart | None
) -> tuple[IndexPlay, ...] | None:
    """The player's index plays against this dealer, as they stand now, if they play by them.

    None stands for the table's own plays, which the coach finds.
    """
    rules = observation.rules
    if not settings.plays_indices or not rules.shoe_size:
        return ()
    try:
        plays = chosen_plays(settings, rules, chart)
    except BadInput:  # the coach says why; the round must still be saved
        return ()
    if plays is None:
        return None
    columns = (column_of(rules, observation.dealer), observation.upcard)
    return tuple(play for play in plays if play.upcard in columns)
