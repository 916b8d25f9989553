"""Valuing the bets and moves that had to wait, and entering them in the review's sums.

A round is worth what the chart would make of its bet, plus what each move off the chart changed,
given the cards seen. Whatever else the round wins is luck, which so averages zero for any player.
"""

from collections import Counter
from contextlib import suppress

from upcard.counting import I18, Strategy
from upcard.engine import VALUES, BadInput, Hand, Move, Rules, card_of
from upcard.game.coach.judge import Ruling, by_count, weigh
from upcard.game.coach.lookup import Lookup, NoSolver
from upcard.game.counter import chosen_plays, count_of
from upcard.game.seat.verdicts import value_bet, with_cash
from upcard.game.settings import Settings
from upcard.solver.results import TIE
from upcard.store.verdicts_saved import (
    Counted,
    CountingGain,
    Entry,
    Mistake,
    OldDecisions,
    ShortOfCash,
    Situation,
    UnvaluedBet,
    UnvaluedMove,
)
from upcard.strategy.chart import Chart
from upcard.strategy.player import Observation


def value(
    lookup: Lookup, rules: Rules, what: UnvaluedBet | UnvaluedMove | OldDecisions
) -> list[Entry]:
    if isinstance(what, UnvaluedBet):
        return [value_bet(lookup.answers(rules), what)]
    if isinstance(what, UnvaluedMove):
        return _value_move(lookup, rules, what)
    return _value_old(lookup, rules, what)


def _value_move(lookup: Lookup, rules: Rules, move: UnvaluedMove) -> list[Entry]:
    observation = Observation(rules, move.hand, move.dealer, move.legal, move.hands, move.seen)
    chart, made, entries = lookup.answers(rules).chart, move.made, []
    right, dearer = chart.choose(observation), with_cash(observation)
    if (wanted := chart.choose(dearer)) is not right:
        values = lookup.by_chart(dearer, exact=False)
        entries.append(Entry(ShortOfCash(), 1, (values[right] - values[wanted]) * move.bet))
    if made is right:
        return entries
    values = lookup.by_chart(observation, exact=bool(lookup.cards_seen(observation)))
    mistake = _mistake(chart, observation, made)
    if not made:
        cost = values[right] * move.bet + move.staked
        return [*entries, Entry(mistake, 1, cost)]
    gain = (values[made] - values[right]) * move.bet
    is_mistake, cost, _ = weigh(lookup, observation, Ruling(right, "chart"), made, move.system)
    if is_mistake and not _is_index_play(lookup, observation, move):
        # Its price is the coach's, which takes perfect play afterwards. The rest is small.
        entries.append(Entry(mistake, 1, cost * move.bet))
        gain += cost * move.bet
    return [*entries, Entry(CountingGain(), 1, gain)]


def _is_index_play(lookup: Lookup, observation: Observation, move: UnvaluedMove) -> bool:
    if move.plays == ():
        return False
    with suppress(BadInput, NoSolver):
        count = count_of(move.system, observation.rules)
        return by_count(lookup, observation, count, move.plays).move is move.made
    return False


def _value_old(lookup: Lookup, rules: Rules, old: OldDecisions) -> list[Entry]:
    """Format 1 did not keep the cards seen, so these are priced from a full shoe."""
    met, chart = old.situation, lookup.answers(rules).chart
    hand, dealer = Hand.of(*met.values, split=met.split), Hand.of(met.upcard)
    observation = Observation(rules, hand, dealer, met.legal, met.hands)
    right = chart.choose(observation)
    if met.move is right or _had_cause(lookup, observation, met):
        return []
    values = lookup.by_chart(observation, exact=False)
    loss = values[right] - (values[met.move] if met.move else -1)
    mistake = _mistake(chart, observation, met.move)
    return [Entry(mistake, old.times, loss * old.bets)] if loss > 0 else []


def _had_cause(lookup: Lookup, observation: Observation, met: Situation) -> bool:
    """The move was right by the judge that the player had chosen."""
    rules, hand, dealer = observation.rules, observation.hand, observation.dealer
    if met.basis is None or not met.move:
        return False
    if isinstance(met.basis, Counted):
        with suppress(BadInput, NoSolver):  # the file of indices has gone: the chart rules
            system, indices, true = met.basis.system, met.basis.indices, met.basis.true
            chart, settings = lookup.answers(rules).chart, Settings(system=system, indices=indices)
            plays = I18 if indices == "i18" else chosen_plays(settings, rules, chart)
            plays = lookup.plays(rules, count_of(system, rules)) if plays is None else plays
            return Strategy(chart, plays).decide(hand, dealer, met.legal, true).move is met.move
        return False
    others = map(card_of, Counter(dict(zip(VALUES, met.basis, strict=False))).elements())
    seen = (*others, *hand.cards, *dealer.cards)
    exact = lookup.cards_seen(Observation(rules, hand, dealer, met.legal, met.hands, seen))
    return exact is not None and exact.values[met.move] >= max(exact.values.values()) - TIE


def _mistake(chart: Chart, observation: Observation, made: Move | None) -> Mistake:
    legal, right = observation.legal_moves, chart.choose(observation)
    row = None if right is Move.DECLINE else chart.row_for(observation.hand, legal)
    return Mistake(row, chart.column_for(observation.dealer), legal, made, right)
