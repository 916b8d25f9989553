"""A whole round, played by fixed strategies, as a state machine in arrays."""
