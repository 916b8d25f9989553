"""A player's totals, statistics and history."""
