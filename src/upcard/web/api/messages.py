"""What goes into the API, and what comes out."""

from collections.abc import Callable, Iterator, Mapping
from concurrent.futures import Future
from typing import Any, Generic, NamedTuple, TypeVar

import msgspec

T = TypeVar("T")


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
    return Reply(200, msgspec.json.encode(data), "application/json")


def refusal(status: int, message: str) -> Reply:
    """Plain text, which reads as well in the address bar's page as in ours."""
    return Reply(status, message.encode(errors="replace"), "text/plain")
