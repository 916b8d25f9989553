"""Profiles: choosing, adding, renaming and deleting them."""

from functools import partial

from upcard.store import Profile
from upcard.terminal.screens.chooser import Chooser
from upcard.terminal.screens.session import TerminalSession
from upcard.terminal.toolkit.dialogs import Ask, Confirm
from upcard.terminal.toolkit.keys import Shortcut


class ProfilesPage(Chooser):
    def __init__(self, session: TerminalSession) -> None:
        about = "Each profile has its own cash, records, settings and training."
        super().__init__(session, "Profiles", about, self._switch)
        self._has_added = False
        self._list()

    def keys(self) -> list[Shortcut]:
        choose, back = super().keys()
        return [
            choose,
            Shortcut("n", "New profile", self._ask_name),
            Shortcut("r", "Rename", self._ask_new_name),
            Shortcut("d", "Delete", self._ask_to_delete),
            back,
        ]

    def returned(self) -> None:
        if self._has_added:
            self.back()

    def failed(self) -> None:
        self._list()

    def _list(self, at: Profile | None = None) -> None:
        """Another window may have renamed or deleted the one playing."""
        session = self.session
        known = session.store.profiles() or [session.store.profile()]
        session.profile = next((it for it in known if it.id == session.profile.id), known[0])
        self._profiles = known
        rows = [(it.name, "playing now" * (it == session.profile)) for it in known]
        self.offer(rows, known.index(at if at and at in known else session.profile))

    def _switch(self, index: int) -> None:
        self.session.profile = self.session.store.profile_with_id(self._profiles[index].id)

    def _ask_name(self) -> None:
        self.visit(Ask("New profile", "What is its name?", self._add))

    def _add(self, name: str) -> None:
        self.session.profile = self.session.store.add_profile(name)
        self._has_added = True

    def _ask_new_name(self) -> None:
        profile = self._profiles[self.widget.index]
        rename = partial(self._rename, profile)
        self.visit(Ask(f"Rename {profile.name}", "What is its new name?", rename, profile.name))

    def _rename(self, profile: Profile, name: str) -> None:
        self._list(self.session.store.rename_profile(profile, name))

    def _ask_to_delete(self) -> None:
        profile = self._profiles[self.widget.index]
        text = "Its cash, records, settings and training go with it. This cannot be undone."
        delete = partial(self._delete, profile)
        self.visit(Confirm(f"Delete {profile.name}?", text, "Delete", "Keep it", delete))

    def _delete(self, profile: Profile) -> None:
        self.session.store.delete_profile(profile)
        self._list()
