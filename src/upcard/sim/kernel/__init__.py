"""The compiled loop that deals cards to the automaton, from sixty shoes side by side.

Read `lanes` first, for the arrays, and then `loop`. For most cards, the loop only picks one with
the `generator` and looks up the next state. `events` does what a state cannot: choices by the
count, splits, and several spots. `shoes` and `count` keep the cards and the running count, and
`luck` measures how lucky each card was, so that this can be taken out of the mean.
"""
