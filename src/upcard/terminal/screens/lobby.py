"""The lobby: every table with its rules and your cash there."""

from functools import partial

from rich.cells import cell_len
from textual.geometry import Region

from upcard.engine import BadInput, Card
from upcard.game.records import history as records
from upcard.game.records.history import Listing, Statistics
from upcard.game.seat import Seat
from upcard.tables import BUILT_IN, Table, load_table
from upcard.terminal.controls import Menu
from upcard.terminal.draw.canvas import Canvas, clip, wrap
from upcard.terminal.draw.cards import NORMAL, SLIM, draw_card
from upcard.terminal.draw.logo import LOGO_WIDTH, draw_logo
from upcard.terminal.draw.palette import BAD, FAINT, FELT, GOLD, MUTED, NIGHT, RULE, TEXT
from upcard.terminal.draw.plot import draw_bankroll
from upcard.terminal.keys import Key
from upcard.terminal.page import Page
from upcard.terminal.player import Player
from upcard.terminal.screens.casino import CasinoPage
from upcard.terminal.screens.chooser import ProfilesPage
from upcard.terminal.screens.help import HelpPage
from upcard.terminal.screens.settings import SettingsPage
from upcard.terminal.screens.statistics import StatisticsPage


def table_page(player: Player, seat: Seat) -> Page:
    if seat.screen == "casino":
        return CasinoPage(player, seat)
    from upcard.terminal.screens.vintage import VintagePage

    return VintagePage(player, seat)


class LobbyPage(Page):
    def __init__(self, player: Player, at: str = "") -> None:
        """It opens on the table named `at`, if that is listed."""
        super().__init__()
        self._player = player
        self._bankroll: Statistics | None = None
        self._menu = Menu(0, self._sit, self._look_up_bankroll)
        self.returned()
        for index, entry in enumerate(self._entries):
            if isinstance(entry, Listing) and entry.name == at:
                self._menu.index = index

    def returned(self) -> None:
        lobby = records.lobby(self._player.store, self._player.profile)
        # A table's file that cannot be used is listed by what is wrong with it.
        self._entries: list[Listing | str] = [*lobby.listings, *lobby.problems]
        self._menu.count = len(self._entries)
        self._menu.step(0)

    def keys(self) -> list[Key]:
        player = self._player
        numbered = range(min(self._menu.count, 9))
        return [
            *self._menu.keys("Play"),
            *(Key(str(index + 1), "", partial(self._menu.pick, index)) for index in numbered),
            Key("?", "How to play", lambda: self.visit(HelpPage("How blackjack is played"))),
            Key("t", "Train", self._train),
            Key("s", "Stats", self._records),
            Key("tab", "", self._records),
            Key("p", "Profile", lambda: self.visit(ProfilesPage(player))),
            Key("o", "Settings", lambda: self.visit(SettingsPage(player))),
            Key("ctrl+o", "", lambda: self.visit(SettingsPage(player))),
            Key("q", "Quit", self.app.exit),
        ]

    def paint(self, canvas: Canvas) -> None:
        is_tall = canvas.height >= 32
        width = min(canvas.width - 2, 116)
        x, top = (canvas.width - width) // 2, 9 if is_tall else 5
        self._masthead(canvas, Region(x, 0, width, top))
        area = Region(x, top + is_tall, width, canvas.height - top - 1 - is_tall)
        tables, about = area.split_vertical(33 if width < 100 else 50)
        self._tables(canvas, tables.shrink((1, 1, 1, 0)), 1 + is_tall)
        for y in area.line_range[1:-1]:
            canvas.text(about.x + 1, y, "│", RULE)
        self._about(canvas, about.shrink((1, 0, 0, 3)), self._entries[self._menu.index])

    def _masthead(self, canvas: Canvas, area: Region) -> None:
        canvas.fill(Region(0, 0, canvas.width, area.height), FELT)
        size = NORMAL if area.height > NORMAL.height else SLIM
        y = (area.height - size.height) // 2
        x, middle = area.x + 1, area.height // 2
        draw_card(canvas, x, y, Card("J", "♥"), size, covered=True)
        draw_card(canvas, x + 3 + (size != SLIM), y + (size == SLIM), Card("A", "♠"), size)
        x += size.width + 6 + (size != SLIM)
        draw_logo(canvas, x, middle - 1)
        room = area.right - x - LOGO_WIDTH - 3
        canvas.right(area.right - 1, middle - 1, "Play-money blackjack", FAINT)
        name = clip(self._player.profile.name, room - len("Playing as "))
        canvas.right(area.right - 1 - cell_len(name), middle + 1, "Playing as ", FAINT)
        canvas.right(area.right - 1, middle + 1, name, TEXT, bold=True)
        canvas.clickable(Region(area.right - room, middle + 1, room, 1), "p")

    def _tables(self, canvas: Canvas, area: Region, pitch: int) -> None:
        groups = [_group(entry) for entry in self._entries]
        for index, y, ink, muted in self._menu.rows(canvas, area, groups, pitch):
            entry = self._entries[index]
            x = canvas.text(area.x + 1, y, f"{index + 1} " if index < 9 else "  ", muted)
            if isinstance(entry, str):
                canvas.text(x, y, "A file with a problem", ink)
                continue
            cash = "• " * entry.in_round + (clip(entry.cash.text, 11) if entry.cash else "")
            canvas.text(x, y, clip(entry.title, area.right - x - len(cash) - 2), ink, bold=True)
            canvas.right(area.right - 1, y, cash, ink)
            if pitch > 1 and y + 1 < area.bottom:
                canvas.text(x, y + 1, clip(entry.summary, area.right - x - 1), muted)

    def _about(self, canvas: Canvas, area: Region, entry: Listing | str) -> None:
        if isinstance(entry, str):
            canvas.text(area.x, area.y, "This table cannot be used", BAD, bold=True)
            canvas.paragraph(area, area.y + 2, entry)
            return
        played = f"{entry.played:,} played" * bool(entry.played)
        note = "a round is waiting" if entry.in_round else played
        canvas.right(area.right, area.y, note, MUTED)
        canvas.text(area.x, area.y, clip(entry.title, area.width - len(note) - 1), GOLD, bold=True)
        y = canvas.paragraph(area, area.y + 1, entry.blurb, MUTED) + 1
        listed = area.shrink((0, 0, 0, 2))
        if y + sum(len(wrap(rule, listed.width)) for rule in entry.rules) > area.bottom:
            rules = wrap(" ".join(entry.rules), area.width)
            y = max(min(y, area.bottom - len(rules)), area.y + 1)  # over the blurb, if need be
            canvas.fill(area.shrink((y - area.y, 0, 0, 0)), NIGHT)
            canvas.paragraph(area, y, " ".join(entry.rules))
            return
        for rule in entry.rules:
            canvas.text(area.x, y, "♦", GOLD)
            y = canvas.paragraph(listed, y, rule)
        below = Region(area.x, y + 2, area.width, min(area.bottom - y - 3, 16))
        if self._bankroll and below.height >= 6:
            draw_bankroll(canvas, below, self._bankroll, has_money=bool(entry.cash))

    def _table(self) -> Table:
        entry = self._entries[self._menu.index]
        if isinstance(entry, str):
            self.returned()
            raise BadInput(entry)
        return load_table(entry.name)

    def _look_up_bankroll(self) -> None:
        entry = self._entries[self._menu.index]
        self._bankroll = None
        if not isinstance(entry, str) and entry.played:
            store, profile = self._player.store, self._player.profile
            self._bankroll = records.statistics(store, profile, self._table())

    def _sit(self) -> None:
        seat = Seat(self._player.store, self._player.profile, self._table())
        self.visit(table_page(self._player, seat))

    def _records(self) -> None:
        self.visit(StatisticsPage(self._player, self._table()))

    def _train(self) -> None:
        from upcard.terminal.screens.trainer import TrainerPage

        self.visit(TrainerPage(self._player, self._table()))


def _group(entry: Listing | str) -> str:
    if isinstance(entry, str) or entry.name not in BUILT_IN:
        return "Your tables"
    return "Casino tables" if entry.screen == "casino" else "Vintage machines"
