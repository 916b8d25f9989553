"""`upcard plan`."""

import sys
from pathlib import Path
from typing import TYPE_CHECKING, Annotated

import typer

from upcard.analysis.planning.progressions import PROGRESSIONS
from upcard.cli.grouped_help import option_group
from upcard.cli.options import (
    TABLE_HELP,
    DeckEstimateOption,
    JsonOption,
    LeaveOption,
    MiscountsOption,
    ProfileOption,
    RoundingOption,
    SetOption,
    SitOutOption,
    StartCountOption,
    WalkOption,
    betting_option,
    counting_option,
    print_json,
)
from upcard.cli.progress import progress_bar
from upcard.cli.sim import COUNT_HELP
from upcard.engine import BadInput
from upcard.engine.errors import one_of
from upcard.reports.pictures import picture_format, save_figure
from upcard.system.files import check_writable
from upcard.tables import load_table

if TYPE_CHECKING:
    from upcard.analysis.planning.plan import Plan

_Text = str | None
_BETS_HELP = 'Your own dollars by count: "0:25,2:100", or 2:2x100 for two spots.'

_visit = option_group("Your visit")
_visit_more = option_group("More about the visit")
_counter = option_group("For a counter")
_output = option_group("To take along")


def plan(
    context: typer.Context,
    tables: Annotated[
        list[str], typer.Argument(metavar="TABLE", help=f"{TABLE_HELP} Several are compared.")
    ],
    bet: Annotated[_Text, _visit("DOLLARS", "Your bet. Default: the table's least.")] = None,
    hours: Annotated[_Text, _visit("N", "How long you play. Default: 4.")] = None,
    bankroll: Annotated[
        _Text, _visit("DOLLARS", "The money you bring. Leave it out to be told how much.")
    ] = None,
    side: Annotated[
        list[str] | None,
        _visit_more("NAME=DOLLARS", "A side bet on each spot: 21+3=5. Repeatable."),
    ] = None,
    progression: Annotated[_Text, _visit_more("NAME", f"{one_of(PROGRESSIONS)}.")] = None,
    goal: Annotated[_Text, _visit_more("DOLLARS", "Stop once you have this much.")] = None,
    risk: Annotated[
        _Text,
        _visit_more("SHARE", "Of going broke: on the trip, or for a counter ever. Default: 5%."),
    ] = None,
    others: Annotated[
        _Text, _visit_more("N", "Other players. Default: 2, or none at a machine.")
    ] = None,
    spots: Annotated[_Text, _visit_more("N", "Your spots, 1 to 3. Each takes the bet.")] = None,
    rounds_per_hour: Annotated[_Text, _visit_more("N", "Default: 105 with two others.")] = None,
    chart: Annotated[_Text, _visit_more("FILE", "Your own chart, in place of the table's.")] = None,
    seed: Annotated[_Text, _visit_more("N", "Another seed deals other cards.")] = None,
    count: Annotated[_Text, _counter("SYSTEM", f"Bet by a count: {COUNT_HELP}", "--count")] = None,
    spread: Annotated[_Text, _counter("N", "The top bet over the least. Default: 12.")] = None,
    chip: Annotated[_Text, _counter("DOLLARS", "The smallest chip. Default: the table's.")] = None,
    steps: Annotated[_Text, _counter("N", "The most different bets. Default: 5.")] = None,
    bets: Annotated[_Text, betting_option("STEPS", _BETS_HELP)] = None,
    indices: Annotated[
        _Text, counting_option("NAME|FILE", "auto (default), i18, none, or a file.")
    ] = None,
    sit_out_below: SitOutOption = None,
    leave_below: LeaveOption = None,
    walk: WalkOption = None,
    spots_from: Annotated[
        _Text, betting_option("COUNT", "One spot below this; --spots from it.")
    ] = None,
    start_count: StartCountOption = None,
    miscounts: MiscountsOption = None,
    as_me: Annotated[
        bool,
        counting_option(None, "Price the errors that the trainer has seen you make.", "--as-me"),
    ] = False,
    deck_estimate: DeckEstimateOption = None,
    rounding: RoundingOption = None,
    card: Annotated[
        Path | None, _output("FILE", "Print a card: .pdf, .png...", "--output", "-o")
    ] = None,
    plot: Annotated[Path | None, _output("FILE", "Draw the bankrolls over time.")] = None,
    coach: Annotated[
        bool,
        _output(None, "Have the coach and drills go by a counter's plan.", "--coach"),
    ] = False,
    overrides: SetOption = None,
    profile: ProfileOption = None,
    as_json: JsonOption = False,
) -> None:
    """How much should I bring? What do I bet? Which table is better?"""
    from upcard.analysis.planning.request import OPTIONS, read_requests

    typed = {name: value for name, value in context.params.items() if name in OPTIONS and value}
    requests = read_requests([load_table(table, overrides or ()) for table in tables], **typed)
    if coach and not requests[0].setup.count:
        raise BadInput("--coach hands over a counter's plan. Add --count hilo, or leave it out.")
    for path in filter(None, (card, plot)):
        picture_format(path)
        check_writable(path)

    from upcard.analysis.planning.planner import Planner
    from upcard.reports.plan.data import plans_data
    from upcard.reports.plan.text import paragraph, plans_text

    if as_me:
        from upcard.game.training.as_me import requests_as_me

        requests = requests_as_me(requests, profile)
    with progress_bar("Planning", "trips") as progress:
        plans = Planner().plans(requests, progress)
    best = plans[0]
    # The coach comes first, so that a plan that it cannot take is refused, with nothing printed.
    handed_over = _hand_to_coach(best, profile) if coach else None
    if as_json:
        print_json(plans_data(plans))
    else:
        print(plans_text(plans))
    _draw(plans, card, plot)
    if not coach and best.count and best.bets and not as_json and _asks_for_the_coach():
        handed_over = _hand_to_coach(best, profile)
    if handed_over:
        print(paragraph(handed_over), file=sys.stderr)


def _asks_for_the_coach() -> bool:
    if not (sys.stdin.isatty() and sys.stdout.isatty() and sys.stderr.isatty()):
        return False
    offer = "\nPress c to practise this plan with the coach, or any other key to leave. "
    print(offer, end="", file=sys.stderr, flush=True)
    try:
        return typer.getchar().lower() == "c"
    except EOFError:
        return False
    finally:
        print(file=sys.stderr)


def _hand_to_coach(best: "Plan", profile: str | None) -> str:
    from upcard.game.coach.handover import hand_over
    from upcard.reports.plan.words import answer_in_sentences
    from upcard.store import Store

    if not best.bets:
        why = " ".join(answer_in_sentences([best]))
        raise BadInput(f"--coach has no bets to hand over. {why}")
    with Store.open() as store:
        return hand_over(store, store.profile(profile, create=True), best)


def _draw(plans: "list[Plan]", card: Path | None, plot: Path | None) -> None:
    if card:
        from upcard.reports.plan.card import plan_card

        save_figure(plan_card(plans[0]), card)
        print(f"Wrote {card}", file=sys.stderr)
    if plot:
        from upcard.reports.plan.plot import plans_figure

        save_figure(plans_figure(plans), plot)
        print(f"Wrote {plot}", file=sys.stderr)
