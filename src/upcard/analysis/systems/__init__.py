"""Counting systems compared: by their correlations, and by simulation."""
