"""Plots, printable charts and CSV."""
