"""Valuing the bets and moves that had to wait, and entering them in the review's sums.

A round is worth what the chart would make of its bet, plus what each move off the chart changed,
given the cards seen. Whatever else the round wins is luck, which so averages zero for any player.
"""

from collections.abc import Iterable
from contextlib import suppress

from upcard.counting import I18, CardCounter, Strategy
from upcard.engine import VALUES, BadInput, Card, Hand, Move, Rules, card_of
from upcard.game.coach.judge import Judgement, cost_of
from upcard.game.coach.lookup import Lookup
from upcard.game.counter import count_of
from upcard.game.seat.valuation import estimated_gain, needs_exact_value, with_cash
from upcard.game.settings import Settings
from upcard.solver.results import TIE
from upcard.store.saved import (
    CountingGain,
    Entry,
    Mistake,
    OldCount,
    OldDecision,
    OldDecisionTally,
    ShortOfCash,
    UnvaluedBet,
    UnvaluedMove,
)
from upcard.strategy.chart import Chart
from upcard.strategy.player import Observation


def entries_for(
    lookup: Lookup, rules: Rules, what: UnvaluedBet | UnvaluedMove | OldDecisionTally
) -> list[Entry]:
    """The entries that a waiting bet or move adds to the review's sums."""
    if isinstance(what, UnvaluedBet):
        return [Entry(CountingGain(), 1, _gain_of(lookup, rules, what) * what.cents)]
    if isinstance(what, UnvaluedMove):
        return _value_move(lookup, rules, what)
    return _value_old(lookup, rules, what)


def _gain_of(lookup: Lookup, rules: Rules, bet: UnvaluedBet) -> float:
    """What the cards seen add to the chart's return: exactly, unless too few are left for that."""
    answers = lookup.answers(rules)
    if needs_exact_value(rules, bet):
        exact = lookup.chart_return(rules, answers.chart, _cards_of(bet.seen))
        if exact is not None:
            return exact - answers.basic
    return estimated_gain(answers, bet)


def _cards_of(times_seen: Iterable[int]) -> list[Card]:
    """So many aces, so many twos and so on, as cards without suits."""
    pairs = zip(VALUES, times_seen, strict=False)
    return [card_of(value) for value, times in pairs for _ in range(times)]


def _value_move(lookup: Lookup, rules: Rules, move: UnvaluedMove) -> list[Entry]:
    """The entries for a move that was off the chart, or that the chart made for want of cash."""
    observation = Observation(rules, move.hand, move.dealer, move.legal, move.hands, move.seen)
    chart, made, entries = lookup.answers(rules).chart, move.made, []
    right, with_ample_cash = chart.choose(observation), with_cash(observation)
    if (wanted := chart.choose(with_ample_cash)) is not right:
        values = lookup.by_chart(with_ample_cash, for_cards_seen=False)
        entries.append(Entry(ShortOfCash(), 1, (values[right] - values[wanted]) * move.bet))
    if made is right:
        return entries
    values = lookup.by_chart(observation, for_cards_seen=True)
    mistake = _mistake(chart, observation, made)
    if not made:  # the player left, and forfeited all that was staked
        cost = values[right] * move.bet + move.staked
        return [*entries, Entry(mistake, 1, cost)]
    gain = (values[made] - values[right]) * move.bet
    cost, _ = cost_of(lookup, observation, Judgement(right), made)
    if cost >= TIE and not _is_index_play(lookup, observation, move):
        # Its price is the coach's, which takes perfect play afterwards. The rest is small.
        entries.append(Entry(mistake, 1, cost * move.bet))
        gain += cost * move.bet
    return [*entries, Entry(CountingGain(), 1, gain)]


def _is_index_play(lookup: Lookup, observation: Observation, move: UnvaluedMove) -> bool:
    """Whether the player's index plays, as they stood then, called for the move."""
    if move.plays == ():
        return False
    settings = Settings(
        system=move.system,
        start_count=move.start_count,
        deck_estimate=move.deck_estimate,
        rounding=move.rounding,
    )
    with suppress(BadInput):
        rules = observation.rules
        count = count_of(settings, rules)
        strategy = Strategy(lookup.answers(rules).chart, move.plays or lookup.plays(rules, count))
        return CardCounter(strategy, count).choose(observation) is move.made
    return False


def _value_old(lookup: Lookup, rules: Rules, saved: OldDecisionTally) -> list[Entry]:
    """Prices decisions that format 1 saved. It kept no cards seen, so the shoe is taken as full."""
    old, chart = saved.situation, lookup.answers(rules).chart
    hand, dealer = Hand.of(*old.values, split=old.split), Hand.of(old.upcard)
    observation = Observation(rules, hand, dealer, old.legal, old.hands)
    right = chart.choose(observation)
    if old.move is right or _was_right_by_judge(lookup, observation, old):
        return []
    values = lookup.by_chart(observation, for_cards_seen=False)
    loss = values[right] - (values[old.move] if old.move else -1)
    mistake = _mistake(chart, observation, old.move)
    return [Entry(mistake, saved.times, loss * saved.bets)] if loss > 0 else []


def _was_right_by_judge(lookup: Lookup, observation: Observation, old: OldDecision) -> bool:
    """Whether a move that format 1 saved was right by the judge that the player had chosen."""
    rules, hand, dealer = observation.rules, observation.hand, observation.dealer
    if old.basis is None or not old.move:
        return False
    if isinstance(old.basis, OldCount):
        with suppress(BadInput):  # the file of indices has gone: the chart rules
            system, indices, true = old.basis.system, old.basis.indices, old.basis.true
            if indices == "i18":  # which format 1 allowed with any system
                strategy = Strategy(lookup.answers(rules).chart, I18)
            else:
                strategy = lookup.counter(rules, Settings(system=system, indices=indices)).strategy
            return strategy.decide(hand, dealer, old.legal, true).move is old.move
        return False
    seen = (*_cards_of(old.basis), *hand.cards, *dealer.cards)
    exact = lookup.cards_seen(Observation(rules, hand, dealer, old.legal, old.hands, seen))
    return exact is not None and exact.values[old.move] >= max(exact.values.values()) - TIE


def _mistake(chart: Chart, observation: Observation, made: Move | None) -> Mistake:
    legal, right = observation.legal_moves, chart.choose(observation)
    row = None if right is Move.DECLINE else chart.row_for(observation.hand, legal)
    return Mistake(row, chart.column_for(observation.dealer), legal, made, right)
