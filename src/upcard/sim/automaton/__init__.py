"""A whole round, played by fixed strategies, as a state machine in arrays.

Read `layout` first: it says what the arrays hold. `build` makes them, starting from the opening
deal. It has `play` follow a hand from its second card to its last, and `results` ask the engine
what a finished hand is paid. `nodes` numbers what they make. `sim.kernel` runs the machine.
"""
