"""Hints, remarks on moves, the count, and the review."""
