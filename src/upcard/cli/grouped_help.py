"""A command whose --help lists its options in groups, without loading Rich to draw them."""

from typing import Any

import typer
from typer.core import TyperCommand


def option_group(title: str) -> Any:
    """Gives a function that makes options, which --help lists under this title."""

    def option(metavar: str | None, help: str, *names: str) -> Any:
        return typer.Option(*names, metavar=metavar, help=help, rich_help_panel=title)

    return option


class GroupedCommand(TyperCommand):
    def format_options(self, ctx: Any, formatter: Any) -> None:
        groups: dict[str, list[tuple[str, str]]] = {}
        for parameter in self.get_params(ctx):
            if record := parameter.get_help_record(ctx):
                name, words = record
                title = getattr(parameter, "rich_help_panel", None) or "Options"
                if parameter.param_type_name == "argument":
                    name, title = parameter.metavar or name, "Arguments"  # without its Python type
                groups.setdefault(title, []).append((name, words))
        for title, records in groups.items():
            with formatter.section(title):
                formatter.write_dl(records)
