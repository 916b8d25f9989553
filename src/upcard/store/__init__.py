"""Saved games, in SQLite."""
