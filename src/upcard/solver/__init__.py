"""Exact values: dealer, player, splits, basic strategy."""
