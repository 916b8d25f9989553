"""Runs every command of an installed Upcard, from an empty folder, with the Python that has it."""

import os
import re
import shlex
import subprocess
import sys
import tempfile
from pathlib import Path
from urllib.request import urlopen

import upcard

SOURCE = Path(__file__).resolve().parents[1] / "src" / "upcard"
UPCARD = str(Path(sys.executable).with_name("upcard"))
COMMANDS = """
tables vegas --save mine
play mine
stats mine
history --csv
replay ti83 --cards "A 9 K 7"
edge vegas
hand vegas "T 6" T
chart vegas -o chart.png
review
sim vegas --rounds 1e5
indices --help
train --help
"""


def files_under(folder):
    files = (path for path in folder.rglob("*") if path.is_file())
    return {path.relative_to(folder) for path in files if "__pycache__" not in path.parts}


def check_page():
    command = [UPCARD, "serve", "--port", "0", "--no-open"]
    with subprocess.Popen(command, stdout=subprocess.PIPE, text=True) as server:
        try:
            url = next(url for line in server.stdout for url in re.findall(r"http://\S+", line))
            with urlopen(url, timeout=30) as page:
                assert b"Upcard" in page.read()
        finally:
            server.terminate()


installed = Path(upcard.__file__).parent
assert installed != SOURCE, "this Python has the checkout, not an installed copy"
assert not (missing := files_under(SOURCE) - files_under(installed)), missing
with tempfile.TemporaryDirectory() as folder:
    os.chdir(folder)
    os.environ["UPCARD_HOME"] = folder
    for line in COMMANDS.strip().splitlines():
        lines = b"bet 10\ndecline\nstand\n"
        subprocess.run(
            [UPCARD, *shlex.split(line)], input=lines, stdout=subprocess.PIPE, check=True
        )
    check_page()
print("The installed copy is whole, and its commands run.")
