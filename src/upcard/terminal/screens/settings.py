"""A profile's settings."""

from upcard.game.settings import change_setting, load_settings, settings_page
from upcard.terminal.screens.form import FormPage
from upcard.terminal.screens.session import TerminalSession


class SettingsPage(FormPage):
    heading = "Settings"

    def __init__(self, session: TerminalSession) -> None:
        super().__init__(session)
        self.offer(settings_page(load_settings(session.store, session.profile)))

    def change(self, name: str, value: str) -> None:
        store, profile = self.session.store, self.session.profile
        self.offer(settings_page(change_setting(store, profile, name, value)))
