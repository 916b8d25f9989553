"""Profiles: choosing, adding, renaming and deleting them."""

from functools import partial

from upcard.engine import BadInput
from upcard.store import Profile
from upcard.terminal.screens.chooser import Chooser
from upcard.terminal.screens.session import TerminalSession
from upcard.terminal.toolkit.dialogs import Ask, Confirm
from upcard.terminal.toolkit.keys import Shortcut

_NOBODY = Profile(0, "nobody")  # once the one playing is deleted, until another is chosen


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

    def back(self, problem: str = "") -> None:
        if self.session.profile == _NOBODY:
            raise BadInput("Choose who is playing, or add a profile.")
        super().back(problem)

    def returned(self) -> None:
        if self._has_added:
            self.back()

    def failed(self) -> None:
        self._list()

    def _list(self, at: Profile | None = None) -> None:
        """List the profiles afresh. The one playing may have been renamed or deleted meanwhile."""
        session = self.session
        if not (known := session.store.profiles()):
            session.profile = session.store.profile()
            known = [session.profile]
        session.profile = next((it for it in known if it.id == session.profile.id), _NOBODY)
        self._profiles = known
        rows = [(it.name, "playing now" if it == session.profile else "") for it in known]
        marked = at or session.profile
        self.show_rows(rows, known.index(marked) if marked in known else 0)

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
