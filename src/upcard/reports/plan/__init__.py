"""A plan as text, data, plots and a card."""
