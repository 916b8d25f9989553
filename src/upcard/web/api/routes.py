"""Every route of the API.

A route takes the Visitor, and perhaps `asked`: a Struct that is read from a GET's query or a
POST's body. It gives data for JSON, a Future of such data, a Pending, or a Reply of its own.
"""

from collections.abc import Callable

from upcard.web.api import coach, journal, lobby, profiles, records, table, trainer
from upcard.web.api.study import builder, calculator, chart, planner, side_bets

Route = Callable[..., object]

ROUTES: dict[str, Route] = {
    "GET pulse": lobby.pulse,
    "GET glance": lobby.glance,
    "GET lobby": lobby.lobby,
    "GET edge": lobby.edge,
    "GET previews": lobby.previews,
    "GET guide": lobby.guide,
    "GET profiles": profiles.listed,
    "POST profiles": profiles.add,
    "POST profiles/first": profiles.first,
    "POST profiles/rename": profiles.rename,
    "POST profiles/delete": profiles.delete,
    "GET settings": profiles.settings,
    "POST settings": profiles.save_setting,
    "POST sit": table.sit,
    "POST slip": table.slip,
    "POST bet": table.bet,
    "POST play": table.play,
    "POST watch": table.watch,
    "GET company": table.company_choices,
    "POST company": table.change_company,
    "POST buy-in": table.buy_in,
    "POST press": table.press,
    "POST leave": table.leave,
    "GET hint": coach.hint,
    "GET coach": coach.steps,
    "POST quiz": coach.quiz,
    "GET review": coach.review,
    "GET statistics": records.statistics,
    "GET history": records.history,
    "GET history.csv": records.download,
    "POST train/open": trainer.open_trainer,
    "GET train/question": trainer.question,
    "POST train/answer": trainer.answer,
    "POST train/restart": trainer.restart,
    "GET train/progress": trainer.progress,
    "GET casino/tables": lobby.casino_tables,
    "GET journal": journal.page,
    "POST journal": journal.save,
    "POST journal/remove": journal.remove,
    "POST journal/import": journal.import_file,
    "GET journal/file": journal.download,
    "GET study/chart": chart.chart,
    "GET study/cell": chart.cell,
    "GET study/card": chart.counters_card,
    "GET study/rules": chart.ten_rules,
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
