"""Reading requests and writing replies."""

import asyncio
from concurrent.futures import Future
from typing import TypeVar

import msgspec
from starlette.exceptions import HTTPException
from starlette.requests import ClientDisconnect, Request
from starlette.responses import PlainTextResponse, Response

MAX_BYTES = 4096
TOO_LARGE = f"That request is too large: the limit is {MAX_BYTES:,} bytes."
MALFORMED = "That request is malformed"

_PATIENCE = 5  # seconds for a body to arrive

T = TypeVar("T")


class Nothing(msgspec.Struct, forbid_unknown_fields=True):
    """The body of a request that needs none."""


async def read(request: Request, shape: type[T]) -> T:
    body = b""
    try:
        async with asyncio.timeout(_PATIENCE):
            async for chunk in request.stream():  # a chunked body states no length
                body += chunk
                if len(body) > MAX_BYTES:
                    raise HTTPException(413, TOO_LARGE)
        return msgspec.json.decode(body, type=shape)
    except (TimeoutError, ClientDisconnect):
        raise HTTPException(408, "The request did not arrive whole.") from None
    except (msgspec.DecodeError, UnicodeError, RecursionError) as error:
        raise HTTPException(400, f"{MALFORMED}: {error}.") from None


async def awaited(answer: Future[T]) -> T:
    """Others may share the answer, so a request that is dropped must not cancel it."""
    if answer.done():
        return answer.result()
    return await asyncio.shield(asyncio.wrap_future(answer))


def reply(data: object) -> Response:
    return Response(msgspec.json.encode(data), media_type="application/json")


def refusal(status: int, message: str) -> Response:
    """Plain text, which reads as well in the address bar's page as in ours."""
    return PlainTextResponse(message.encode(errors="replace"), status)
