"""Sitting at a machine with known cards, and reading its screen."""

from upcard.engine import parse_cards
from upcard.game.seat import Seat
from upcard.game.settings import change_setting
from upcard.tables import load_table
from upcard.vintage import machine_for
from upcard.vintage.cells import cells
from upcard.vintage.screen import SoftKeys

ACES = ["As", "Ah", "Ad", "Ac"] * 6
WIN, LOSE = "Kh 9c Qs 8d", "Kh 9c 7s Jd"
TO_A_ROUND = {"hp48": "F2 F5", "ti83": "F1 enter", "ts2068": "enter"}


def sit(table, cards="", **keys):
    """Cards go player, dealer, player, and then the hole card where there is one."""
    changes = [f"{key}={value}" for key, value in keys.items()]
    return machine_for(Seat.practice(load_table(table, changes), 1, parse_cards(cards)))


def press(machine, keys, speed=None):
    if speed:
        change_setting(machine.seat.store, machine.seat.profile, "speed", speed)
    scene = machine.look()
    for key in keys.split():
        scene = machine.press(key)
        if scene.left and scene.view.leaving_forfeits:  # the player agrees to the warning
            machine.seat.leave()
            scene = machine.look()
    return scene


def lines(screen):
    return ["".join(run.text for run in row) for row in cells(screen)]


def shown(scene):
    """The words on the last screen, with single spaces between them."""
    return " ".join(" ".join(lines(scene.screen)).split())


def soft_keys(scene):
    return next(shape.labels for shape in scene.screen.shapes if isinstance(shape, SoftKeys))
