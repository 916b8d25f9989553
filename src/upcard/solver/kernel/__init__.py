"""The solver's compiled loops. `play` has the two that Python calls, and each takes three steps:

1. `tree` goes forward from the first cards, to every hand that the plan can come to.
2. `dealer_odds` finds the chances of the dealer's endings, for each of those that may stand.
3. `valuing` goes back from the longest hand to the shortest, and gives each move its value.

`setup` has the arrays that they work on.
"""
