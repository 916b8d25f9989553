"""`generate_indices`: from options as people type them to index plays, ranked by their worth."""

from collections.abc import Sequence

from upcard.analysis.indices.by_count import CountedTable
from upcard.analysis.indices.plays import Worths, exceptions_for_pairs, find_plays, worths_of
from upcard.analysis.indices.solved import solved_table
from upcard.counting import Count, IndexPlay, Ramp, System, load_ramp
from upcard.counting.count import check_countable
from upcard.counting.files.ramps import RampLike
from upcard.counting.usual_ramp import usual_ramp
from upcard.engine import BadInput, Rules
from upcard.sim import options
from upcard.sim.options import CountLike, Number, OnProgress, no_progress
from upcard.strategy.chart import Chart
from upcard.tables import TableLike, rules_of

_ROUNDS, _SEED = 20_000_000, 1  # of the run that finds the whole game's win and risk


class RankedPlays(tuple[IndexPlay, ...]):
    """Index plays, the most valuable first, and what they were ranked by."""

    worth: Worths  # what each play adds to the others, in units a round
    system: System
    ramp: Ramp
    spots: int  # at a step of the ramp that names none
    others: int
    risk_averse: bool  # if so, a worth is net of what the play's risk costs
    exceptions: dict[IndexPlay, list[IndexPlay]]  # for a total's play, those of its pair

    def top(self, most: int | None) -> tuple[IndexPlay, ...]:
        """The `most` valuable plays. A total's play comes with any exception for its pair.

        Without that, 7,7 would go by the index of 14, and could be played worse than by the chart.
        """
        kept: set[IndexPlay] = set()
        for play in self:
            with_play = kept | {play, *self.exceptions.get(play, ())}
            if most is None or len(with_play) <= most:
                kept = with_play
        return tuple(play for play in self if play in kept)


def generate_indices(
    table: TableLike = "vegas",
    count: CountLike = "hilo",
    *,
    deck_estimate: str | None = None,
    rounding: str | None = None,
    start_count: Number | None = None,
    ramp: RampLike | None = "auto",
    spots: Number | None = None,
    others: Number | None = None,
    sit_out_below: int | str | None = None,
    leave_below: int | str | None = None,
    walk: Number | None = None,
    risk_averse: bool = False,
    progress: OnProgress = no_progress,
    **keys: object,
) -> RankedPlays:
    """The departures from the table's basic chart, ranked by what each adds with this ramp.

    The result is a tuple of plays, and `.worth[play]` is in units a round. The options are those
    of `upcard indices`, and any other keyword changes that key of the table.
    """
    rules = rules_of(table, **keys)
    counted = options.read_count(count, deck_estimate, rounding, start_count).at(rules)
    check_countable(rules)
    if ramp is None or (isinstance(ramp, str) and ramp.strip().lower() == "auto"):
        ramp = usual_ramp(rules, counted)
    bets = options.read_leaving(load_ramp(ramp, sit_out_below), leave_below, walk)
    own, theirs = options.read_spots(spots, others, bets)
    try:
        counted.check_leaving(rules, bets.leave_below)
    except BadInput as error:
        raise BadInput(f"--leave-below: {error}") from None

    solved = solved_table(rules, progress)
    chart, game = Chart.from_data(solved.chart), CountedTable(rules, counted, bets, own, theirs)
    cells = [game.by_count(cell) for cell in solved.cells]
    plays = find_plays(chart, cells, by_worth=False)
    if risk_averse:
        risk_cost = _risk_cost(rules, counted, plays, bets, own, theirs)
        cells = [game.by_count(cell, risk_cost) for cell in solved.cells]
        plays = find_plays(chart, cells, by_worth=True)

    worth = worths_of(plays, chart, cells)
    ranked = RankedPlays(worth)
    ranked.worth, ranked.system, ranked.risk_averse = worth, counted.system, risk_averse
    ranked.ramp, ranked.spots, ranked.others = bets, own, theirs
    ranked.exceptions = exceptions_for_pairs(plays, chart)
    return ranked


def rank_plays(
    plays: Sequence[IndexPlay], rules: Rules, count: Count, ramp: Ramp, spots: int, others: int
) -> Worths:
    """What each of these plays adds to the rest of them, whoever chose their indices."""
    solved = solved_table(rules)
    game = CountedTable(rules, count.at(rules), ramp, spots, others)
    cells = [game.by_count(cell) for cell in solved.cells]
    return worths_of(plays, Chart.from_data(solved.chart), cells)


def _risk_cost(
    rules: Rules, count: Count, plays: Sequence[IndexPlay], ramp: Ramp, spots: int, others: int
) -> float:
    """The win that makes up for 1 more of mean square, so that SCORE stays as it is.

    SCORE goes by m²/s², for the whole game's mean m and deviation s, so that is m/(2s²).
    """
    from upcard.sim.simulation import Stopped, simulate

    try:
        game = simulate(
            rules,
            _ROUNDS,
            seed=_SEED,
            count=count,
            indices=plays,
            ramp=ramp,
            spots=spots,
            others=others,
        )
    except Stopped:
        raise KeyboardInterrupt from None
    if game.ev <= options.SURE * (game.stderr or 0):
        raise BadInput(
            "--risk-averse gives the greatest SCORE, which only a game that wins has. With this "
            f"ramp and every index play, this one loses or breaks even ({game.ev:+z.4f} units a "
            "round). Try a wider --ramp or a better table, or leave out --risk-averse."
        )
    return game.ev / (2 * game.sd**2)
