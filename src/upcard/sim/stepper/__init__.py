"""One table, compiled, that stops at each decision: for trips with limited cash, and for agents.

The simulator's kernel is faster, but it needs every move fixed beforehand and cash without limit.

`arrays` holds the rules, `places` the table's state, and `shoe` its cards. A caller clears the
table with `shoe.clear_table`, and then calls `round.step` with each move until the round is over.
`count` gives the true count that a bet or a move goes by, and `choices` a strategy's move.
"""
