"""`upcard plan`."""

import sys
from pathlib import Path
from textwrap import fill
from typing import TYPE_CHECKING, Annotated, Any

import typer

from upcard.analysis.planning.progressions import PROGRESSIONS
from upcard.cli.options import TABLE_HELP, JsonOption, ProfileOption, SetOption, print_json
from upcard.cli.progress import progress_bar
from upcard.cli.sim import COUNT_HELP, OthersOption, SpotsOption
from upcard.engine import BadInput
from upcard.engine.errors import one_of
from upcard.reports.pictures import picture_format, save_figure
from upcard.system.files import check_writable
from upcard.tables import load_table

if TYPE_CHECKING:
    from upcard.analysis.planning.plan import Plan

_Text = str | None


def _option(metavar: str, help: str, *names: str) -> Any:
    return typer.Option(*names, metavar=metavar, help=help)


def plan(
    tables: Annotated[
        list[str], typer.Argument(metavar="TABLE...", help=f"{TABLE_HELP} Several are compared.")
    ],
    bankroll: Annotated[str, _option("DOLLARS", "The money that you bring.")],
    hours: Annotated[_Text, _option("N", "How long you play. Default: 4.")] = None,
    goal: Annotated[_Text, _option("DOLLARS", "Stop once you have this much.")] = None,
    bet: Annotated[_Text, _option("DOLLARS", "On each spot. Default: the table's least.")] = None,
    progression: Annotated[_Text, _option("NAME", f"{one_of(PROGRESSIONS)}.")] = None,
    count: Annotated[_Text, _option("SYSTEM", f"Bet by a count: {COUNT_HELP}", "--count")] = None,
    indices: Annotated[_Text, _option("NAME|FILE", "Index plays: i18, or a file.")] = None,
    risk: Annotated[_Text, _option("SHARE", "Of ever losing the bankroll. Default: 5%.")] = None,
    spread: Annotated[_Text, _option("N", "The top bet over the least. Default: 12.")] = None,
    bets: Annotated[_Text, _option("STEPS", 'Your own dollars by count: "0:25,2:100".')] = None,
    sit_out_below: Annotated[_Text, _option("COUNT", "Bet nothing below this count.")] = None,
    others: OthersOption = None,
    spots: SpotsOption = None,
    rounds_per_hour: Annotated[_Text, _option("N", "Default: by the table's size.")] = None,
    overrides: SetOption = None,
    seed: Annotated[_Text, _option("N", "The same seed gives the same plan.")] = None,
    card: Annotated[
        Path | None, _option("FILE", "Print a card to take along: .pdf, .png...", "--output", "-o")
    ] = None,
    plot: Annotated[Path | None, _option("FILE", "Draw the bankrolls over time.")] = None,
    coach: Annotated[
        bool, typer.Option("--coach", help="Make the plan the settings of the coach and drills.")
    ] = False,
    profile: ProfileOption = None,
    as_json: JsonOption = False,
) -> None:
    """Will the money last? What do I bet? Which table is better?"""
    from upcard.analysis.planning.request import read_request

    request = read_request(
        [load_table(table, overrides or ()) for table in tables],
        bankroll=bankroll,
        hours=hours,
        goal=goal,
        bet=bet,
        progression=progression,
        count=count,
        indices=indices,
        risk=risk,
        spread=spread,
        bets=bets,
        seed=seed,
        sit_out_below=sit_out_below,
        others=others,
        spots=spots,
        rounds_per_hour=rounds_per_hour,
    )
    if coach and not request.count:
        raise BadInput("--coach hands over a counter's plan. Add --count hilo, or leave it out.")
    for path in filter(None, (card, plot)):
        picture_format(path)
        check_writable(path)

    from upcard.analysis.planning.plans import make_plans
    from upcard.reports.plan.data import plans_data
    from upcard.reports.plan.text import plans_text

    with progress_bar("Planning", "trips") as progress:
        plans = make_plans(request, progress)
    if as_json:
        print_json(plans_data(plans))
    else:
        print(plans_text(plans))
    _draw(plans, card, plot)
    best = plans[0]
    if coach or (best.count and best.bets and not as_json and _is_wanted()):
        _hand_to_coach(best, profile)


def _is_wanted() -> bool:
    if not (sys.stdin.isatty() and sys.stdout.isatty() and sys.stderr.isatty()):
        return False
    print(
        "\nPress c to practise this plan with the coach, or any other key to leave. ",
        end="",
        file=sys.stderr,
        flush=True,
    )
    try:
        return typer.getchar().lower() == "c"
    except EOFError:
        return False
    finally:
        print(file=sys.stderr)


def _hand_to_coach(best: "Plan", profile: str | None) -> None:
    from upcard.game.coach.handover import hand_over
    from upcard.store import Store

    if not best.count or not best.bets:
        raise BadInput("This plan has no bets to hand to the coach.")
    with Store.open() as store:
        player = store.profile(profile, create=True)
        said = hand_over(store, player, best.count, best.indices, best.bets)
    print(fill(said, 80), file=sys.stderr)


def _draw(plans: "list[Plan]", card: Path | None, plot: Path | None) -> None:
    if card:
        from upcard.reports.plan.card import plan_card

        save_figure(plan_card(plans[0]), card)
        print(f"Wrote {card}", file=sys.stderr)
    if plot:
        from upcard.reports.plan.plot import plans_figure

        save_figure(plans_figure(plans), plot)
        print(f"Wrote {plot}", file=sys.stderr)
