"""Arguments, questions and output that the commands share."""

import sys
from typing import TYPE_CHECKING, Annotated

import msgspec
import typer

from upcard.cli.grouped_help import option_group
from upcard.engine import BadInput
from upcard.engine.errors import printable
from upcard.tables import Table, load_table

if TYPE_CHECKING:
    from rich.console import Console

TABLE_HELP = (
    "A table's name (see: upcard tables), a TOML file, or a game such as '6D H17 DAS 75% min25'."
)

TableArgument = Annotated[str, typer.Argument(metavar="TABLE", help=TABLE_HELP)]
OptionalTable = Annotated[str | None, typer.Argument(metavar="[TABLE]", help=TABLE_HELP)]
SetOption = Annotated[
    list[str] | None,
    typer.Option("--set", metavar="KEY=VALUE", help="Override a key of the table. Repeatable."),
]
JsonOption = Annotated[bool, typer.Option("--json", help="Print JSON.")]
ProfileOption = Annotated[
    str | None, typer.Option(metavar="NAME", help="Whose games. Each profile has its own cash.")
]

counting_option = option_group("Counting cards")
DeckEstimateOption = Annotated[
    str | None,
    counting_option("HOW", "Decks left, to the nearest: half (default), whole, quarter, exact."),
]
RoundingOption = Annotated[
    str | None, counting_option("HOW", "Of the true count: floor (default), truncate or round.")
]
StartCountOption = Annotated[
    str | None, counting_option("COUNT", "Start an unbalanced count here after each shuffle.")
]
MiscountsOption = Annotated[
    str | None, counting_option("N", "The count goes wrong by 1 after N rounds in 100.")
]

betting_option = option_group("A counter's bets")
SitOutOption = Annotated[str | None, betting_option("COUNT", "Bet nothing below this count.")]
LeaveOption = Annotated[str | None, betting_option("COUNT", "Leave for a fresh shoe below this.")]
WalkOption = Annotated[
    str | None, betting_option("N", "The rounds that leaving takes. Default: 6.")
]


def optional_table(table: str | None, overrides: list[str] | None) -> Table | None:
    if table is None and overrides:
        raise BadInput("--set changes a table, so name one too.")
    return None if table is None else load_table(table, overrides or ())


def needs_terminal(what: str, way_out: str) -> None:
    if not (sys.stdin.isatty() and sys.stdout.isatty()):
        raise BadInput(f"{what} needs a terminal. {way_out}")


def agrees(loss: str, question: str) -> bool:
    """Says what would be lost, and asks. With nobody there to answer, it refuses."""
    if not sys.stdin.isatty():
        raise BadInput(f"{loss} Nothing has changed. Add --yes to go ahead.")
    return typer.confirm(printable(f"{loss} {question}"))


def print_json(data: object) -> None:
    """Prints the data as JSON. Decimals are written as numbers, so money stays exact."""
    encoded = msgspec.json.Encoder(decimal_format="number").encode(data)
    sys.stdout.write(msgspec.json.format(encoded.decode(), indent=2) + "\n")


def console(*, stderr: bool = False) -> "Console":
    """A console with markup off, so that users' text stays text. Style with `rich.text.Text`."""
    from rich.console import Console

    return Console(stderr=stderr, markup=False, highlight=False, emoji=False)
