"""BlackJack 48, after Ron Dippold."""
