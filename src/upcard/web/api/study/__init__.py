"""The study pages: the chart, the hand calculator, side bets, the table builder and the planner."""

from collections.abc import Callable

from upcard.web.api.study import builder, calculator, chart, planner, short_chart, side_bets

ROUTES: dict[str, Callable[..., object]] = {
    "GET study/chart": chart.chart,
    "GET study/cell": chart.cell,
    "GET study/card": chart.counters_card,
    "GET study/rules": short_chart.rules,
    "GET study/cards": calculator.cards,
    "GET study/values": calculator.values,
    "GET study/side": side_bets.odds,
    "GET study/side-counts": side_bets.by_count,
    "GET study/form": builder.form,
    "GET study/preview": builder.preview,
    "GET study/worths": builder.worths,
    "POST study/table": builder.save,
    "POST study/delete": builder.delete,
    "GET study/planner": planner.form,
    "POST study/plan": planner.start,
    "POST study/what-if": planner.what_if,
    "GET study/plan": planner.progress,
    "POST study/stop": planner.stop,
    "GET study/plan-card": planner.card,
    "GET study/plan-plays": planner.play_worths,
    "POST study/adopt": planner.adopt,
}
