"""The page on how blackjack is played, as headings and paragraphs."""

from upcard.engine.payout import INSURANCE_PAYS

HOW_TO_PLAY = (
    (
        "The aim",
        "Finish closer to 21 than the dealer, without going over. Over 21 is a bust, and loses "
        "at once.",
    ),
    (
        "The cards",
        "2 to 10 count as they read. Jacks, queens and kings count 10. An ace counts 11 while "
        'that keeps you at 21 or less, and 1 otherwise. A hand with an ace at 11 is "soft": one '
        "more card cannot bust it.",
    ),
    (
        "The deal",
        "You bet, and get two cards. The dealer shows one, the upcard, and usually takes another "
        "face down, the hole card. An ace with a ten-value card is a blackjack, which good "
        "tables pay at 3:2. Many pay only 6:5.",
    ),
    (
        "Your moves",
        "Hit takes a card. Stand keeps what you have. Double puts up a second bet for exactly "
        "one more card. Split puts up a second bet to play two cards of equal value as two "
        "hands. Surrender, where it is allowed, gives up the hand for half the bet.",
    ),
    (
        "The peek",
        "With an ace or a ten showing, the dealer at most tables checks the hole card first. If "
        "it makes blackjack, the round ends before you can move.",
    ),
    (
        "Insurance",
        "Against an ace you may bet half as much again that the dealer has blackjack. It pays "
        f"{INSURANCE_PAYS}:1, and loses money in the long run unless you count cards. On a "
        'blackjack that pays 3:2 it is called "even money", and is no better.',
    ),
    (
        "The dealer's turn",
        "The dealer has no choices: draw to 16, stand on 17 or more. At some tables the dealer "
        "also hits a soft 17.",
    ),
    (
        "The result",
        "The higher total wins the amount of the bet. Equal totals push: the bet comes back. If "
        "the dealer busts, every hand still standing wins. It is play money, always.",
    ),
)
