"""Running the solver away from the game, so that play never waits for it."""
