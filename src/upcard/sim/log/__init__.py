"""Logging every round of a simulation, as rows that `upcard replay` can play again."""
