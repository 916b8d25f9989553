"""The FastAPI application: it listens for the API's requests, and serves the page's files."""

import asyncio
import mimetypes
from collections.abc import AsyncIterator
from concurrent.futures import Future
from contextlib import asynccontextmanager, closing
from typing import Any

from fastapi import FastAPI, Request, Response
from fastapi.staticfiles import StaticFiles
from starlette.exceptions import HTTPException

from upcard.game.coach.solver.process import SolverProcess
from upcard.store import Store
from upcard.web import STATIC, api
from upcard.web.access import Access, AccessGuard
from upcard.web.wire import body_of, refused, response_for

# The Windows registry may give these other types, which browsers then refuse.
_MEDIA_TYPES = {
    ".html": "text/html",
    ".js": "text/javascript",
    ".css": "text/css",
    ".svg": "image/svg+xml",
}


def create_app(store: Store, access: Access) -> FastAPI:
    @asynccontextmanager
    async def lifespan(app: FastAPI) -> AsyncIterator[None]:
        with closing(api.Api(store, SolverProcess())) as app.state.api:
            yield

    app = FastAPI(lifespan=lifespan, openapi_url=None, redirect_slashes=False)
    app.add_route("/api/{path:path}", _listen, methods=["GET", "POST"])
    for ending, media_type in _MEDIA_TYPES.items():
        mimetypes.add_type(media_type, ending)
    app.mount("/", StaticFiles(directory=STATIC, html=True))
    app.add_middleware(AccessGuard, access=access)
    app.add_exception_handler(HTTPException, _refuse)
    return app


async def _listen(request: Request) -> Response:
    """It is `async` so that every request is answered on one thread, as the API needs."""
    path, body = request.path_params["path"], await body_of(request)
    reply = request.app.state.api.answer(
        api.Request(request.method, path, request.query_params, body)
    )
    while isinstance(reply, api.Pending):
        if not reply.future.done():
            await _end_of(reply.future)
        reply = reply.resume()
    return response_for(reply)


async def _end_of(future: Future[Any]) -> None:
    """Others may share the future, so a request that is dropped must not cancel it."""
    waited_for = asyncio.wrap_future(future)
    # An error is for `resume` to report. Taking it here keeps asyncio from logging it.
    waited_for.add_done_callback(lambda done: done.cancelled() or done.exception())
    await asyncio.wait([waited_for])


async def _refuse(_: Request, error: Exception) -> Response:
    assert isinstance(error, HTTPException)
    return refused(error.status_code, error.detail)
