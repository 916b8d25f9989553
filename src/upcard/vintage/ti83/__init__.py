"""BlackJack for the TI-83, after Paul Harry."""
