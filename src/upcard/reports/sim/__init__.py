"""A simulation as text, data and plots."""
