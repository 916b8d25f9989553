"""Every route of the API.

A route takes the Visitor, and perhaps `asked`: a Struct that is read from a GET's query or a
POST's body. It gives data for JSON, a Future of such data, a Pending, or a Reply of its own.
"""

from collections.abc import Callable

from upcard.web.api import (
    casino_visit,
    coach,
    journal,
    lobby,
    profiles,
    records,
    settings,
    study,
    table,
    trainer,
)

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
    "GET settings": settings.listed,
    "POST settings": settings.change,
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
    "POST train/open": trainer.open_visit,
    "GET train/question": trainer.question,
    "POST train/answer": trainer.answer,
    "POST train/restart": trainer.restart,
    "GET train/progress": trainer.progress,
    "GET casino/tables": casino_visit.tables,
    "GET journal": journal.page,
    "POST journal": journal.save,
    "POST journal/remove": journal.remove,
    "POST journal/import": journal.import_file,
    "GET journal/file": journal.download,
    **study.ROUTES,
}
