"""Every screen of the three games, each reached by key presses.

After a change to the art, look at the new pictures and keep them with
`python -m tests.vintage.gallery`.
"""

from pathlib import Path

from tests.vintage.playing import ACES, LOSE, WIN, lines, press, sit
from upcard.vintage.hp48.screens import BACKGROUNDS
from upcard.vintage.pixels import png

GOLDEN = Path(__file__).parent / "golden"

# Twenty-one aces and a king.
LONGEST = " ".join([ACES[0], "9c", ACES[1], "8d", *ACES[2:21], "Kh"])
NINE = "2s 9c 2h 8d 2d 2c As Ah Ad Ac 3s"
HUGE = {"starting_cash": 10**24}

# The table, its cards, the keys pressed, and changes to the table.
WAYS = {
    "hp48_start": ("hp48", "", "", {}),
    "hp48_title": ("hp48", "", "F1", {}),
    **{
        f"hp48_betting_{name}": ("hp48", f"{WIN} " * played, "F2" + " F5 F3 F1" * played, {})
        for played, name in enumerate(BACKGROUNDS)
    },
    "hp48_playing": ("hp48", "10h Qc 4s 8d 5d", "F2 F4 F5 F1", {}),
    "hp48_no_double": ("hp48", "10h Qc 4s 8d", "F2 F4 F5", {"starting_cash": 100}),
    "hp48_won": ("hp48", "As 9c Jh 8d", "F2 F5", {}),
    "hp48_lost": ("hp48", "Kh 6c 7s 5d 10s", "F2 F5 F3", {}),
    "hp48_push": ("hp48", "Kh Ac As Jd", "F2 F5", {}),
    "hp48_long": ("hp48", NINE + " 10d", "F2 F5" + " F1" * 8, {}),
    "hp48_longest": ("hp48", LONGEST, "F2 F5" + " F1" * 20, {"decks": 8}),
    "hp48_final_total": ("hp48", WIN, "F2 F5 F3 F6", {}),
    "hp48_game_over": ("hp48", LOSE, "F2 F5 F3 F1", {"starting_cash": 10}),
    "hp48_bank_broken": ("hp48", WIN, "F2 F5 F3 F1", {"starting_cash": 9990}),
    "ti83_menu": ("ti83", "", "", {}),
    "ti83_bet": ("ti83", "", "F1", {}),
    "ti83_typing": ("ti83", "", "F1 2 5 0", {}),
    "ti83_refused": ("ti83", "", "F1 2 5 0 0 enter", {}),
    "ti83_playing": ("ti83", "10h Qc 4s 8d", "F1 2 5 enter", {}),
    "ti83_hit": ("ti83", "10h Qc 4s 8d 3d", "F1 2 5 enter F1", {}),
    "ti83_charlie": ("ti83", "2h Qc 4s 8d 3d Ac 10s", "F1 2 5 enter F1 F1 F1", {}),
    "ti83_lost": ("ti83", LOSE, "F1 enter F2", {}),
    "ti83_huge": ("ti83", WIN, "F1 F3 enter", HUGE),
    "ti83_huge_bet": ("ti83", WIN, "F1 F3", HUGE),
    "ti83_longest": ("ti83", LONGEST, "F1 enter" + " F1" * 20, {"charlie": 0}),
    "ti83_forfeit": ("ti83", WIN, "F1 enter on", {}),
    "ti83_broke": ("ti83", LOSE, "F1 F3 enter F2 enter", {}),
    **{
        f"ti83_statistics_{page + 1}": ("ti83", WIN, "F1 F3 F1 F3 F5 F2" + " F2" * page, {})
        for page in range(2)
    },
    **{f"ti83_help_{page + 1}": ("ti83", "", "F3" + " F2" * page, {}) for page in range(5)},
    "ts2068_loaded": ("ts2068", "", "", {}),
    "ts2068_question": ("ts2068", "10h Ks 4d", "enter", {}),
    "ts2068_busted": ("ts2068", "10h 6s 4d Qc 2h Ac 8d", "enter h", {}),
    "ts2068_six_cards": ("ts2068", "Ah 6s 2d 3c 5s Ad 10c", "enter h h h h", {}),
    "ts2068_longest": ("ts2068", LONGEST.replace(" 8d", "") + " 8d", "enter" + " h" * 20, {}),
    "ts2068_hole_card": ("ts2068", WIN, "enter", {"hole_card": "unchecked"}),
}


def screen_of(name):
    table, cards, keys, changes = WAYS[name]
    return press(sit(table, cards, **changes), keys).screen


def as_text(screen):
    return "".join(f"|{line}|\n" for line in lines(screen))


if __name__ == "__main__":
    for name in WAYS:
        screen = screen_of(name)
        (GOLDEN / f"{name}.png").write_bytes(png(screen))
        (GOLDEN / f"{name}.txt").write_text(as_text(screen), "utf-8")
