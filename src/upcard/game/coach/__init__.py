"""Hints, verdicts on moves, the count, and the review."""
