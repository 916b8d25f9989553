"""No message tells someone in a browser to run a command."""

import ast
import json
import re
from pathlib import Path

import upcard
from upcard.web.api.messages import json_reply, refusal

# Every room whose messages can reach a page.
ROOMS = ("engine", "system", "sheets", "tables", "strategy", "counting", "classes", "solver")
ROOMS += ("analysis", "store", "game", "vintage", "web/api")
TELLS_OF_A_COMMAND = re.compile(r"\bupcard [a-z]+`|[Rr]un:? upcard|pip install| --[a-z]")


def messages():
    """Each text in a `raise`, with an x for whatever is filled in."""
    for room in ROOMS:
        for path in Path(upcard.__file__).parent.joinpath(room).rglob("*.py"):
            for statement in ast.walk(ast.parse(path.read_text("utf-8"))):
                if isinstance(statement, ast.Raise) and isinstance(statement.exc, ast.Call):
                    for text in statement.exc.args:
                        parts = text.values if isinstance(text, ast.JoinedStr) else [text]
                        yield "".join(
                            str(part.value) if isinstance(part, ast.Constant) else "x"
                            for part in parts
                        )


def test_no_refusal_keeps_its_command():
    with_commands = list(filter(TELLS_OF_A_COMMAND.search, messages()))
    assert with_commands
    # A message that begins with another one has its own first sentence from there.
    with_commands = [re.sub("^x (?=[A-Z])", "x. ", message) for message in with_commands]
    shown = [refusal(400, message).body.decode() for message in with_commands]
    assert not list(filter(TELLS_OF_A_COMMAND.search, shown))


def test_a_replys_messages_lose_their_commands_and_users_text_does_not():
    text = "There is no key 'x'. `upcard tables --keys` lists them. Mend it."
    reply = json.loads(json_reply({"problems": {"table": text}, "blurb": text}).body)
    assert reply == {"problems": {"table": "There is no key 'x'. Mend it."}, "blurb": text}
