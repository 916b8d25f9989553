"""Exact values: of a hand, of a split, of a whole round, and basic strategy.

`study` has the public functions. A question goes down through these, and docs/methods.md gives the
method:

- `opening` values a whole round, and `decision` one hand. From the openings, `basic` derives the
  chart, and `cells` finds how often each of its cells comes up.
- `upcard_values` values hands against one upcard, as a `ValuedTree`, and `splits` adds up the
  hands of a split. `shoe_exhaustion` refuses a shoe that could run out.
- `kernel` has the compiled loops, and `arrays` lays a table's classes out for them.

`answers` keeps a solved table on disk. It shares `questions` and `results` with the live solver.
`side_bets` stands apart.

These words are used throughout:

- A *hand* in an array is a set of cards in no order. Its *pips* are its total with aces as 1.
- A *node* is such a hand with its stake, so a doubled 5,6,9 is another node than one that was hit.
- A *plan* gives each class of hands a bit for each move that it may make. A `Policy` leaves one
  move. With no policy every legal move is tried, and play is perfect.
- A *guide* is the values of unsplit hands. A split hand makes the move that is best there.
- An *ending* is a total that the dealer stops on. A *natural* is a blackjack.
- A *rank* is the card value that is counted apart from the rest: in a split, the pair's.
- A *start* of the dealer's is the face-up cards. One of the player's is a hand with no cards, which
  stands for its stakes: a free split's second hand has another start than its first.
"""
