"""Planning real play, in dollars: a trip, a counter's bets, and the better of several tables."""
