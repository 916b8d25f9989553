"""Generating index plays, and finding what each is worth.

The first three steps depend on the table alone, and their result is kept on disk.

1. `decisions` lists the chart's cells, with the hands that come to each and how often.
2. `values` has the solver value every move of every cell, from the full shoe less a card or two.
3. `solved` turns those values into the effects of removing each card, and each two cards.
4. `rounds` deals many shoes, to see how often each count comes and what is bet on it.
5. `by_count` puts the two together, and adds up each move's value at each count.
6. `plays` finds the count at which another move becomes the best, and what is lost without it.

`generate` is the public function, and `kept` holds the few plays that the coach and a plan use.
"""
