"""Restoring a backup, once the game has shown that it can read all that is in it."""

from pathlib import Path

from upcard.engine import BadInput, parse_cards, parse_moves
from upcard.engine.side_bets import SIDE_BETS
from upcard.game.records.history import all_rounds
from upcard.game.settings import load_settings
from upcard.store import Profile, Store, restore, review_sums
from upcard.store.visits import Journal
from upcard.system.files import saves_path


def restore_backup(backup: Path) -> restore.Restored:
    """Puts a backup in place of the user's saved games."""
    return restore.restore(backup, saves_path(), _check_games)


def _check_games(store: Store) -> None:
    """Raises DamagedSave unless each profile's settings, seats, rounds and so on can be read."""
    with store.database.checking_for_damage():
        for profile in store.profiles():
            load_settings(store, profile)
            review_sums.records(store.database, profile.id, None)
            Journal(store, profile)
            _check_rounds(store, profile)
        if store.database.sql.execute("PRAGMA foreign_key_check").fetchone():
            raise ValueError("A row belongs to a profile, a seat or rules that are not there.")


def _check_rounds(store: Store, profile: Profile) -> None:
    """Raises ValueError for a round that no game could have saved."""
    # Each distinct word is parsed once, which keeps a million rounds to a few seconds.
    cards: set[str] = set()
    moves: set[str] = set()
    for past in all_rounds(store, profile, None):
        cards.update(past.cards.split())
        moves.update(past.moves.split())
        are_words = all(isinstance(it, str) for it in (past.player, past.dealer, past.result))
        if not are_words or any(name not in SIDE_BETS for name, _ in past.sides):
            raise ValueError(past)
    try:
        parse_cards(" ".join(cards))
        parse_moves(" ".join(moves))
    except BadInput as error:
        raise ValueError(error) from None
