"""Whoever decides: players, what they can see, and charts. No Numba."""
