"""What goes into the API, and what comes out."""

import re
from collections.abc import Callable, Iterator, Mapping
from concurrent.futures import Future
from typing import Any, Generic, NamedTuple, TypeVar

import msgspec

T = TypeVar("T")

_COMMAND = re.compile(r"`upcard |[Rr]un:? (upcard|pip) | --[a-z]")
# Where replies hold our own messages. Nothing that a user wrote is kept under these.
_MESSAGE_KEYS = ("message", "problem", "problems", "notes")


class Request(NamedTuple):
    method: str
    path: str  # "bet", "train/open"
    query: Mapping[str, str]
    body: bytes = b""


class Reply(NamedTuple):
    status: int
    body: bytes | Iterator[str]
    media_type: str
    filename: str = ""  # for a download


class Pending(NamedTuple, Generic[T]):
    """An answer that waits for the solver. Once `future` is done, call `resume`."""

    future: Future[Any]
    resume: Callable[[], T]


def json_reply(data: object) -> Reply:
    body = msgspec.json.encode(data)
    if _COMMAND.search(body.decode()):
        body = msgspec.json.encode(_messages_without_commands(msgspec.json.decode(body)))
    return Reply(200, body, "application/json")


def refusal(status: int, message: str) -> Reply:
    """A refusal is plain text, which reads as well in the address bar's page as in ours."""
    return Reply(status, without_commands(message).encode(errors="replace"), "text/plain")


def without_commands(message: str) -> str:
    """The message less any advice to run a command or give an option: a phone has no prompt.

    So a message says what is wrong first, and gives such advice a sentence of its own.
    """
    cause, *advice = re.split(r"(?<=[.?!]) ", message)
    return " ".join([cause, *(sentence for sentence in advice if not _COMMAND.search(sentence))])


def _messages_without_commands(data: object, is_message: bool = False) -> object:
    if isinstance(data, dict):
        return {
            key: _messages_without_commands(value, is_message or key in _MESSAGE_KEYS)
            for key, value in data.items()
        }
    if isinstance(data, list):
        return [_messages_without_commands(item, is_message) for item in data]
    return without_commands(data) if is_message and isinstance(data, str) else data
