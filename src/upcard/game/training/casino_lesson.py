"""The second lesson: the felt, the chips, the hand signals and the manners of a real table."""

from typing import NamedTuple

from upcard.game.training.question import Choice, Mark, Picture, Posed, Question

# Each front end draws a picture by its name. The words are for those who cannot see it.
PICTURES = {
    "two-felts": "Two tables. A is printed: blackjack pays 6 to 5, insurance pays 2 to 1. "
    "B is printed: blackjack pays 3 to 2, insurance pays 2 to 1.",
    "sign": "A felt that says only: insurance pays 2 to 1. A small sign beside it says: "
    "$25 to $2,000, blackjack pays 6 to 5.",
    "cash": "Banknotes lie on the felt, beside the empty betting circle.",
    "circle": "An empty betting circle on the felt.",
    "face-up": "Your two cards lie face up, beyond your chips in the betting circle.",
    "tap": "A finger taps the felt behind the bet.",
    "wave": "A flat hand, palm down, waves from side to side.",
    "one-finger": "A second stack of chips stands beside the first. One finger is held out.",
    "two-fingers": "A second stack of chips stands beside the first. Two fingers make a V.",
    "line": "A finger draws a line across the felt, behind the bet.",
    "holding": "One hand holds two cards above the table.",
    "scrape": "The hand scrapes the edge of its cards along the felt, towards the player.",
    "tuck": "The two cards are slid face down under the chips.",
    "turn-over": "The cards are laid face up, and a second stack of chips stands beside the first.",
    "blackjack": "You have an ace and a king. The dealer shows an ace.",
}

_FELT, _CHIPS, _SHOE = "The felt", "Chips", "A shoe game"
_HELD, _LAST = "A hand-held game", "Before you go"


class _Step(NamedTuple):
    topic: str
    picture: str
    prompt: str
    choices: tuple[str, ...]
    right: str  # one of the choices
    moral: str  # said after the right answer
    nudge: str  # and after a wrong one
    picture_after: str = ""


_STEPS = (
    _Step(
        _FELT,
        "two-felts",
        "A table's rules are printed on its felt. Read it before you sit. Which of these pays "
        "more for a blackjack?",
        ("Table A", "Table B"),
        "Table B",
        "On a $10 bet, 3 to 2 pays $15, and 6 to 5 only $12. That one line makes the game about "
        "three times as costly.",
        "6 to 5 only sounds bigger. It pays $6 for each $5 bet, and 3 to 2 pays $7.50.",
    ),
    _Step(
        _FELT,
        "sign",
        "If the felt does not say, read the sign with the limits, or ask. What does a blackjack "
        "win here on a $25 bet?",
        ("$30", "$37.50", "$50"),
        "$30",
        "At 3 to 2 it would win $37.50. Look for a 3 to 2 table, but only at a bet that you are "
        "happy to make.",
        "2 to 1 is for insurance. The sign says 6 to 5: $6 for each $5 bet.",
    ),
    _Step(
        _CHIPS,
        "circle",
        "You buy chips at the table, between rounds. The cameras must see all money. How does "
        "your cash get to the dealer?",
        ("Hand to hand", "On the felt"),
        "On the felt",
        "Lay it outside the circle, or it may be taken for a bet. The dealer pushes you chips. "
        "Bet in one stack, with the biggest at the bottom.",
        "A dealer may take nothing from your hand.",
        picture_after="cash",
    ),
    _Step(
        _SHOE,
        "face-up",
        "From a shoe, the box that holds many decks, your cards come face up. The round has "
        "begun. What may you touch?",
        ("My cards", "My bet", "Neither"),
        "Neither",
        "Leave both alone until the round is paid, and keep your phone off the table. You play "
        "by hand signals, which the cameras can see.",
        "A touch could mark a card or change a bet, so the dealer will stop you.",
    ),
    _Step(
        _SHOE,
        "tap",
        "You tap the felt behind your bet, as if to say: put one here. Which move is that?",
        ("Hit", "Stand", "Double"),
        "Hit",
        "Tap to hit, once for each card. Saying it is not enough.",
        "A tap asks for another card, and puts up no more money.",
    ),
    _Step(
        _SHOE,
        "wave",
        "You wave a flat hand from side to side, palm down. Which move is that?",
        ("Hit", "Stand", "Surrender"),
        "Stand",
        "Wave to stand, above the table and without touching the cards.",
        "The wave says: no more cards, and I keep my hand.",
    ),
    _Step(
        _SHOE,
        "one-finger",
        "You put an equal bet beside the first, never on top, and hold out one finger. Which "
        "move is that?",
        ("Hit", "Double", "Split"),
        "Double",
        "One finger, for one card.",
        "It takes a second bet, and the finger asks for just one card.",
    ),
    _Step(
        _SHOE,
        "two-fingers",
        "Again an equal bet goes beside the first, but now two fingers make a V. Which move is "
        "that?",
        ("Stand", "Double", "Split"),
        "Split",
        "Two fingers, for two hands. The dealer moves the cards apart, not you.",
        "The V shows two hands going their own ways.",
    ),
    _Step(
        _SHOE,
        "line",
        "Only some tables allow this one. You draw a line behind your bet, and give half of it "
        "up. Which move is that?",
        ("Hit", "Stand", "Surrender"),
        "Surrender",
        "Say “surrender” aloud first, or the line may be taken for a hit.",
        "Only one move gives up half of the bet.",
    ),
    _Step(
        _HELD,
        "holding",
        "With one or two decks, the dealer often tosses your cards face down. Those you do pick "
        "up. With how many hands?",
        ("One", "Both"),
        "One",
        "One hand, always above the table. Any further cards come face up: leave those alone.",
        "Two hands could swap or bend a card, so the dealer will stop you.",
    ),
    _Step(
        _HELD,
        "scrape",
        "You scrape the edge of your cards lightly on the felt, towards you. Which move is that?",
        ("Hit", "Stand", "Double"),
        "Hit",
        "Scrape to hit. If you bust, lay your cards face up at once.",
        "The scrape beckons another card, and puts up no more money.",
    ),
    _Step(
        _HELD,
        "tuck",
        "You slide your cards face down under your chips, without moving the chips. Which move "
        "is that?",
        ("Hit", "Stand", "Surrender"),
        "Stand",
        "Tuck to stand. The dealer turns them over at the end.",
        "You are done with your cards, and your whole bet stays in play.",
    ),
    _Step(
        _HELD,
        "turn-over",
        "You lay your 6 and 5 face up, and put an equal bet beside the first. Which move is that?",
        ("Stand", "Double", "Split"),
        "Double",
        "To double or split, turn your cards up, add the bet, and show one finger or two. Turn a "
        "blackjack up at once too.",
        "It takes a second bet, and 6 and 5 are no pair.",
    ),
    _Step(
        _LAST,
        "face-up",
        "From memory, now. Your cards lie face up, and you want no more. What do you do?",
        ("Tap", "Wave", "Tuck them"),
        "Wave",
        "From a shoe: tap to hit, wave to stand. Hand-held: scrape to hit, tuck to stand.",
        "A tap asks for a card, and cards that come face up are never touched.",
    ),
    _Step(
        _LAST,
        "blackjack",
        "At 3 to 2, you have a blackjack against an ace. The dealer offers “even money”: a sure "
        "$10 on your $10 bet. Take it?",
        ("Take it", "No, thanks"),
        "No, thanks",
        "Even money is insurance by another name. Refuse it, and you win $15 about 69 times in "
        "100 and tie the rest: about $10.40 on average.",
        "It is insurance by another name, and on average it wins less than waiting does.",
    ),
    _Step(
        _LAST,
        "circle",
        "You may leave after any round. The dealer will “colour up” your small chips into a few "
        "big ones. Who turns them into cash?",
        ("The dealer", "The cashier"),
        "The cashier",
        "Take them to the cashier's cage. If you forget a signal, ask: dealers are glad to show "
        "you.",
        "A table sells chips, but never buys them back.",
    ),
)


def casino_step(step: int) -> Posed:
    """The lesson's question after so many right answers."""
    place = step % len(_STEPS)
    asked = _STEPS[place]
    choices = {str(key): label for key, label in enumerate(asked.choices, 1)}

    def mark(key: str) -> Mark:
        if choices[key] != asked.right:
            return Mark(False, asked.nudge, asks_again=True)
        picture = _picture(asked.picture_after or asked.picture)
        return Mark(True, asked.moral, ends=asked is _STEPS[-1], picture=picture, stays=True)

    question = Question(
        prompt=asked.prompt,
        note=f"{asked.topic}: {place + 1} of {len(_STEPS)}",
        picture=_picture(asked.picture),
        choices=tuple(Choice(key, label) for key, label in choices.items()),
    )
    return Posed(question, mark)


def _picture(name: str) -> Picture:
    return Picture(name, PICTURES[name])
