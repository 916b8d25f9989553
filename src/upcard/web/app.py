"""The FastAPI application.

Every route is `async def`, so that all of them run on one thread: the Store needs that, and it
makes checking a step and acting on it one indivisible act.
"""

import mimetypes
from collections.abc import AsyncIterator
from contextlib import asynccontextmanager, closing
from pathlib import Path

from fastapi import FastAPI, Request, Response
from fastapi.exceptions import RequestValidationError
from fastapi.staticfiles import StaticFiles
from starlette.exceptions import HTTPException

from upcard.engine import UpcardError
from upcard.store import SaveError, Stale, Store
from upcard.web.access import Access, Doorman
from upcard.web.floor import Floor
from upcard.web.routes import coach, lobby, records, table, trainer
from upcard.web.wire import MALFORMED, refusal

STATIC = Path(__file__).with_name("static")

_STATUS: dict[type, int] = {Stale: 409, SaveError: 507}


def create_app(store: Store, access: Access) -> FastAPI:
    @asynccontextmanager
    async def opening_hours(app: FastAPI) -> AsyncIterator[None]:
        with closing(Floor(store)) as app.state.floor:
            yield

    app = FastAPI(lifespan=opening_hours, openapi_url=None, redirect_slashes=False)
    for routes in (table, coach, trainer, lobby, records):
        app.include_router(routes.router, prefix="/api")
    # The Windows registry may call a script text/plain, which browsers will not run.
    mimetypes.add_type("text/javascript", ".js")
    app.mount("/", StaticFiles(directory=STATIC, html=True))
    app.add_middleware(Doorman, access=access)
    for kind in (UpcardError, HTTPException, RequestValidationError):
        app.add_exception_handler(kind, _refuse)
    return app


async def _refuse(_: Request, error: Exception) -> Response:
    if isinstance(error, HTTPException):
        return refusal(error.status_code, error.detail)
    if isinstance(error, RequestValidationError):
        fault = error.errors()[0]
        return refusal(400, f"{MALFORMED}: {fault['loc'][-1]}: {fault['msg']}.")
    return refusal(_STATUS.get(type(error), 400), str(error))
