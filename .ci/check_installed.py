"""Runs every command of an installed Upcard, from an empty folder, with the Python that has it."""

import os
import re
import shlex
import subprocess
import sys
import tempfile
from pathlib import Path
from urllib.request import urlopen

import openpyxl

import upcard
from upcard.cli.app import COMMANDS

SOURCE = Path(__file__).resolve().parents[1] / "src" / "upcard"
UPCARD = str(Path(sys.executable).with_name("upcard"))
LINES = """
tables vegas --save mine
play mine --spots 2 --others 3
journal add strip --bet 15 --hours 3 --result -120
journal export visits.csv
journal
backup games.db
restore games.db
profiles
stats mine
history --csv
replay ti83 --cards "A 9 K 7"
edge vegas
edge vegas --side 21+3
hand vegas "T 6" T
chart vegas -o chart.png
chart vegas --short
review
sim vegas --rounds 1e5 --ramp ramp.xlsx --plot sim.png
plan vegas --bankroll 300 --bet 15 -o plan.pdf
systems vegas
indices single --top 3
train --help
"""
# To save time, this site has a single table's answers.
SITE = """
from upcard.cli.main import main
from upcard.site import tables

solve = tables.answers_for_site
tables.answers_for_site = lambda all_tables, progress: solve(all_tables[:1], progress)
main()
"""
# Only the builder uses tomlkit, when it changes a table's file.
BUILDER = """
from upcard import load_table
from upcard.game.builder.saving import save_table

assert save_table(load_table("mine", decks=2), "mine", over="mine").rules.decks == 2
"""
EXTRAS = """
import gymnasium, upcard

gymnasium.make("upcard.gym:upcard/Blackjack-v0", table="vegas").reset()
assert len(upcard.basic_chart("vegas").to_frame())
"""


def files_under(folder):
    files = (path for path in folder.rglob("*") if path.is_file())
    return {path.relative_to(folder) for path in files if "__pycache__" not in path.parts}


def run(*command):
    subprocess.run(command, input=b"bet 10\ndecline\nstand\n", stdout=subprocess.PIPE, check=True)


def write_ramp():
    workbook = openpyxl.Workbook()
    for row in (("True count", "Units"), (1, 2), (3, 8)):
        workbook.active.append(row)
    workbook.save("ramp.xlsx")


def check_page():
    command = [UPCARD, "serve", "--port", "0", "--no-open"]
    with subprocess.Popen(command, stdout=subprocess.PIPE, text=True) as server:
        try:
            url = next(url for line in server.stdout for url in re.findall(r"http://\S+", line))
            for path, word in (("", b"Upcard"), ("api/lobby", b"vegas")):
                with urlopen(url + path, timeout=30) as page:
                    assert word in page.read()
        finally:
            server.terminate()


installed = Path(upcard.__file__).parent
assert installed != SOURCE, "this Python has the checkout, not an installed copy"
assert not (missing := files_under(SOURCE) - files_under(installed)), missing
lines = [shlex.split(line) for line in LINES.strip().splitlines()]
assert not (unrun := set(COMMANDS) - {"serve", "site", *(line[0] for line in lines)}), unrun
with tempfile.TemporaryDirectory() as folder:
    os.chdir(folder)
    os.environ["UPCARD_HOME"] = folder
    write_ramp()
    for line in lines:
        run(UPCARD, *line)
    run(sys.executable, "-c", BUILDER)
    check_page()
    run(sys.executable, "-c", SITE, "site", "out", "mine")
    assert Path("out/index.html").is_file()
    run(sys.executable, "-c", EXTRAS)
print("The installed copy is whole, and its commands run.")
