"""Generating index plays."""
