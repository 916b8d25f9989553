"""`upcard profiles`."""

from typing import Annotated

import typer

from upcard.cli.options import agrees
from upcard.engine import BadInput
from upcard.store import DEFAULT_PROFILE, Store


def profiles(
    add: Annotated[str | None, typer.Option(metavar="NAME", help="Add a profile.")] = None,
    rename: Annotated[
        tuple[str, str] | None, typer.Option(metavar="OLD NEW", help="Rename one.")
    ] = None,
    delete: Annotated[
        str | None, typer.Option(metavar="NAME", help="Delete one, with its cash and records.")
    ] = None,
    yes: Annotated[bool, typer.Option("--yes", help="Delete without being asked.")] = False,
) -> None:
    """List the profiles, or add, rename or delete one."""
    given = [option for option in (add, rename, delete) if option is not None]
    if len(given) > 1:
        raise BadInput("Give only one of --add, --rename and --delete.")
    with Store.open() as store:
        if add is not None:
            print(f"Added {store.add_profile(add).name}.")
        elif rename:
            old = store.profile(rename[0])
            print(f"{old.name} is now {store.rename_profile(old, rename[1]).name}.")
        elif delete is not None:
            profile = store.profile(delete)
            loss = f"That would delete {profile.name}'s cash, records and progress for good."
            if yes or agrees(loss, "Delete them?"):
                store.delete_profile(profile)
                print(f"Deleted {profile.name}.")
        else:
            print("\n".join(profile.name for profile in store.profiles()) or DEFAULT_PROFILE)
