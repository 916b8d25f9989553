import subprocess
import sys
from collections import Counter
from io import BytesIO

import pytest
from PIL import Image

from tests.vintage.fitting import check_fits
from tests.vintage.gallery import GOLDEN, WAYS, as_text, screen_of
from tests.vintage.playing import ACES, TO_A_ROUND, lines, press, sit
from upcard.vintage.art import font
from upcard.vintage.card_faces import sprites
from upcard.vintage.cells import cells
from upcard.vintage.layout import key_at, zones
from upcard.vintage.pixels import half_blocks, png, raster_of
from upcard.vintage.raster import Raster
from upcard.vintage.screen import CardFan

SIZES = {"hp48": (131, 64), "ti83": (96, 64), "ts2068": (256, 192)}


@pytest.mark.parametrize("name", WAYS)
def test_every_screen_matches_its_golden_image_and_its_cells(name):
    screen = screen_of(name)
    check_fits(screen)
    drawn = Image.open(BytesIO(png(screen))).convert("RGB")
    with Image.open(GOLDEN / f"{name}.png") as golden:
        assert drawn.tobytes() == golden.convert("RGB").tobytes()
    assert drawn.size == SIZES[screen.display.name]
    assert len(drawn.getcolors()) <= (2 if screen.display.is_calculator else 3)
    assert as_text(screen) == (GOLDEN / f"{name}.txt").read_text("utf-8")


@pytest.mark.parametrize("name", SIZES)
@pytest.mark.parametrize(
    "hand", [[*ACES[:21], "10h"], ["10h", *ACES[:11], "10s"]], ids=["longest", "with a ten"]
)
def test_no_card_of_a_growing_hand_is_hidden(name, hand):
    cards = " ".join([hand[0], "9c", hand[1], "8d", *hand[2:]])
    machine = sit(name, cards, decks=8, charlie=0, hole_card="unchecked", blackjack_pays="none")
    scene = press(machine, TO_A_ROUND[name])
    for _ in hand[2:]:
        scene = machine.press("h")
        check_fits(scene.screen)
        held = scene.view.felt.hands[0].cards
        shape = next(
            it for it in scene.screen.shapes if isinstance(it, CardFan) and it.cards == held
        )
        check_marks_show(scene.screen, shape)
        top = shape.y // scene.screen.display.cell[1]
        text = " ".join(
            line[7:] if name != "ts2068" else line for line in lines(scene.screen)[top:]
        )
        for mark, count in Counter(part for card in held for part in card).items():
            assert text.count(mark) >= count
    assert len(held) == len(hand)


@pytest.mark.parametrize("name", ["hp48", "ti83"])
@pytest.mark.parametrize("digits", [*range(3, 18), 25, 97])
def test_amounts_of_any_length_fit(name, digits):
    cash = "8" * digits
    keys = {"starting_cash": f"{cash}.5", "min_bet": "4" * digits, "max_bet": "none"}
    machine = sit(name, "Kh 9c 7s Jd", bank_breaks_at="none", **keys)
    for key in f"{TO_A_ROUND[name]} s F1 a 9 enter m F2 F2 F5 s q".split():
        check_fits(machine.press(key).screen)


def check_marks_show(screen, shape):
    rows = raster_of(screen).rows
    for sprite in sprites(screen.display, shape):
        for left, top, bitmap, _ in sprite.marks:
            for y, row in enumerate(bitmap, top):
                for x, pixel in enumerate(row, left):
                    assert bool(rows[y][x]) == (pixel == "#")


@pytest.mark.parametrize("name", ["hp48_title", "ti83_playing"])
def test_half_blocks_are_the_pixels(name):
    screen = screen_of(name)
    rows = ["".join(run.text for run in row) for row in half_blocks(screen)]
    assert bytes(cell in half for row in rows for half in ("▀█", "▄█") for cell in row) == (
        b"".join(raster_of(screen).rows)
    )


@pytest.mark.parametrize(
    ("name", "word", "pixel", "key"),
    [
        ("hp48_playing", "STAND", (54, 60), "F3"),
        ("hp48_playing", "DEALER", (120, 60), ""),
        ("hp48_start", "PLAY", (100, 34), "F2"),
        ("hp48_game_over", "Game over", (5, 5), "enter"),
        ("ti83_playing", "SURR", (66, 60), "F4"),
        ("ti83_menu", "3:Help", (20, 31), "3"),
        ("ts2068_question", "Hit", (10, 170), "h"),
        ("ts2068_question", "Stop", (70, 170), "s"),
        ("ts2068_question", "TOTAL", (100, 100), ""),
        ("ts2068_busted", "TOTAL", (100, 100), "enter"),
    ],
)
def test_a_click_presses_the_key_under_it(name, word, pixel, key):
    screen = screen_of(name)
    row, line = next((row, line) for row, line in enumerate(lines(screen)) if word in line)
    assert key_in(cells(screen), line.index(word), row) == key
    assert key_at(zones(screen), *pixel) == key
    if screen.display.is_calculator:
        assert key_in(half_blocks(screen), pixel[0], pixel[1] // 2) == key


def key_in(rows, column, row):
    return [run.key for run in rows[row] for _ in run.text][column]


def test_drawing_needs_no_library_that_a_browser_lacks():
    code = "import sys, upcard.vintage.pixels; print({'PIL', 'textual', 'numpy'} & {*sys.modules})"
    assert subprocess.check_output([sys.executable, "-c", code], text=True).strip() == "set()"


def test_the_small_b_is_told_from_an_8_by_more_than_its_corners():
    assert font("small").width("B") > font("small").width("8")


def test_what_is_drawn_past_an_edge_is_left_out():
    raster = Raster(3, 2)
    raster.stamp(-1, -1, ("#####", "##.##"), 1)
    raster.fill(2, 1, 5, 5, 2)
    assert raster.rows == [bytes([1, 0, 1]), bytes([0, 0, 2])]
