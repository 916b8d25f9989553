"""The terminal game: starting it, handing it keys, and leaving the terminal as it was found."""

import asyncio
import os
import signal
import sys
from contextlib import closing

from textual import events
from textual.app import App

from upcard.game.coach.solver_process import SolverProcess
from upcard.game.seat import Seat
from upcard.store import Profile, Store
from upcard.tables import Table
from upcard.terminal.controls import MAX_TYPED
from upcard.terminal.draw.palette import Depth
from upcard.terminal.keys import name_of
from upcard.terminal.page import Page
from upcard.terminal.player import Player
from upcard.terminal.screens.dialogs import Forfeit
from upcard.terminal.screens.lobby import LobbyPage, table_page


class Upcard(App[None], inherit_bindings=False):
    """Starts on the last of its pages. Going back from the first ends it."""

    ENABLE_COMMAND_PALETTE = False

    def __init__(self, *pages: Page) -> None:
        # With ANSI colours Textual leaves ours alone, and sends none at all under NO_COLOR.
        super().__init__(ansi_color=True)
        self._opening = pages
        few = self.console.color_system in ("standard", "windows")
        self.depth: Depth = "none" if self.no_color else "sixteen" if few else "full"

    @property
    def pages(self) -> list[Page]:
        return [screen for screen in self.screen_stack if isinstance(screen, Page)]

    def on_mount(self) -> None:
        for page in self._opening:
            self.push_screen(page)
        if sys.platform != "win32" and not self.is_headless:
            for stop in (signal.SIGHUP, signal.SIGINT, signal.SIGQUIT, signal.SIGTERM):
                asyncio.get_running_loop().add_signal_handler(stop, self._signalled, stop)

    async def on_event(self, event: events.Event) -> None:
        """Input goes straight to the top page, so a key typed ahead reaches the page it opens."""
        if not (pages := self.pages) or self.return_code is not None:
            await super().on_event(event)
            return
        match event:
            case events.Key(key="ctrl+c" | "ctrl+q"):
                self._interrupted(pages)
            case events.Key(key="ctrl+z"):
                self.action_suspend_process()
            case events.Key():
                pages[-1].press(name_of(event))
            case events.MouseDown(button=1):
                pages[-1].click(event.x, event.y)
            case events.MouseScrollUp():
                pages[-1].wheel("up")
            case events.MouseScrollDown():
                pages[-1].wheel("down")
            case events.Paste():
                line = "".join(filter(str.isprintable, " ".join(event.text[:MAX_TYPED].split())))
                pages[-1].attempt(lambda: pages[-1].paste(line))
            case events.MouseEvent():
                pass
            case _:
                await super().on_event(event)

    def _interrupted(self, pages: list[Page]) -> None:
        if isinstance(pages[-1], Forfeit) or not any(page.leaving_forfeits for page in pages):
            self.exit()
        else:
            self.push_screen(Forfeit("Quit", self.exit))

    def _signalled(self, stop: int) -> None:
        if not os.isatty(2):  # the terminal has gone, and Textual would wait to write to it
            os.dup2(os.open(os.devnull, os.O_WRONLY), 2)
        self.exit(return_code=128 + stop)


def run_lobby(store: Store, profile: Profile) -> None:
    player = Player(store, profile, SolverProcess())
    _run(player, LobbyPage(player))


def run_table(seat: Seat) -> None:
    """Leaving the table goes on to the lobby, or ends the program for a practice seat."""
    player = Player(seat.store, seat.profile, SolverProcess())
    lobby = [] if seat.is_practice else [LobbyPage(player, seat.table.name)]
    _run(player, *lobby, table_page(player, seat))


def run_trainer(store: Store, profile: Profile, table: Table) -> None:
    from upcard.terminal.screens.trainer import TrainerPage

    player = Player(store, profile, SolverProcess())
    _run(player, TrainerPage(player, table))


def _run(player: Player, *pages: Page) -> None:
    app = Upcard(*pages)
    with closing(player):
        app.run()
    if app.return_code:
        sys.exit(app.return_code)
