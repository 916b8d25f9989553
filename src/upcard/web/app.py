"""The web application: it hands requests to the API, and serves the page's files."""

import asyncio
import mimetypes
from concurrent.futures import Future
from typing import Any

from starlette.applications import Starlette
from starlette.exceptions import HTTPException
from starlette.requests import ClientDisconnect, Request
from starlette.responses import Response, StreamingResponse
from starlette.staticfiles import StaticFiles

from upcard.web import STATIC, api
from upcard.web.access import Access, AccessGuard, body_limit, too_large

_SECONDS_FOR_A_BODY = 5

# The Windows registry may give these other types, which browsers then refuse.
_MEDIA_TYPES = {
    ".html": "text/html",
    ".js": "text/javascript",
    ".css": "text/css",
    ".svg": "image/svg+xml",
}


def create_app(game: api.Api, access: Access) -> Starlette:
    for ending, media_type in _MEDIA_TYPES.items():
        mimetypes.add_type(media_type, ending)
    app = Starlette()
    app.state.api = game
    app.add_route("/api/{path:path}", _answer, methods=["GET", "POST"])
    app.mount("/", StaticFiles(directory=STATIC, html=True))
    app.add_middleware(AccessGuard, access=access)
    return app


async def _answer(request: Request) -> Response:
    """It is `async` so that every request is answered on one thread, as the API needs."""
    path, body = request.path_params["path"], await _body_of(request)
    reply = request.app.state.api.answer(
        api.Request(request.method, path, request.query_params, body)
    )
    while isinstance(reply, api.Pending):
        if not reply.future.done():
            await _end_of(reply.future)
        reply = reply.resume()
    return _response_for(reply)


async def _body_of(request: Request) -> bytes:
    body, limit = b"", body_limit(request)
    try:
        async with asyncio.timeout(_SECONDS_FOR_A_BODY):
            async for chunk in request.stream():  # a chunked body states no length
                body += chunk
                if len(body) > limit:
                    raise HTTPException(413, too_large(limit))
    except (TimeoutError, ClientDisconnect):
        raise HTTPException(408, "The request did not arrive whole.") from None
    return body


async def _end_of(future: Future[Any]) -> None:
    """Others may share the future, so a request that is dropped must not cancel it."""
    waited_for = asyncio.wrap_future(future)
    # An error is for `resume` to report. Taking it here keeps asyncio from logging it.
    waited_for.add_done_callback(lambda done: done.cancelled() or done.exception())
    await asyncio.wait([waited_for])


def _response_for(reply: api.Reply) -> Response:
    saved_as = {"Content-Disposition": f'attachment; filename="{reply.filename}"'}
    headers = saved_as if reply.filename else None
    if isinstance(reply.body, bytes):
        return Response(reply.body, reply.status, headers, reply.media_type)
    return StreamingResponse(reply.body, reply.status, headers, reply.media_type)
