"""Who may talk to the server: its own page, and beyond loopback only with the token."""

import socket
from secrets import compare_digest
from typing import NamedTuple
from urllib.parse import urlsplit

from starlette.datastructures import MutableHeaders
from starlette.requests import Request
from starlette.responses import PlainTextResponse, RedirectResponse, Response
from starlette.types import ASGIApp, Message, Receive, Scope, Send

from upcard.system.files import MAX_FILE_BYTES

MAX_BYTES = 4096  # of a request's address, and of its body
MAX_UPLOAD_BYTES = 2 * MAX_FILE_BYTES  # room for a user's file, as base64

_LOOPBACK_NAMES = ("localhost", "127.0.0.1", "::1")
_HEADERS = {
    "Content-Security-Policy": "default-src 'self'; img-src 'self' data:; object-src 'none'; "
    "base-uri 'none'; form-action 'none'; frame-ancestors 'none'",
    "Cross-Origin-Resource-Policy": "same-origin",
    "Referrer-Policy": "same-origin",
    "X-Content-Type-Options": "nosniff",
    "Cache-Control": "no-cache",
}
_WRONG_HOST = "That Host is not this server. Use the link that it printed."
_NEEDS_TOKEN = "Open the link that upcard serve printed, or scan its code. It is new at each start."


class Access(NamedTuple):
    host: str = "127.0.0.1"  # as given to --host
    token: str | None = None

    @property
    def names(self) -> set[str]:
        """What a browser may call this machine, besides the address that it reached."""
        own = socket.gethostname().lower()
        return {*_LOOPBACK_NAMES, self.host.lower(), *([own, f"{own}.local"] if self.token else [])}


class AccessGuard:
    """Middleware that turns strangers away before any route sees them."""

    def __init__(self, app: ASGIApp, access: Access) -> None:
        self._app, self._token, self._names = app, access.token, access.names

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        async def send_guarded(message: Message) -> None:
            if message["type"] == "http.response.start":
                MutableHeaders(scope=message).update(_HEADERS)
            await send(message)

        stopped = self._stop(Request(scope)) if scope["type"] == "http" else None
        await (stopped or self._app)(scope, receive, send_guarded)

    def _stop(self, request: Request) -> Response | None:
        """The reply to a request that goes no further, or None if it may pass."""
        headers, (address, port) = request.headers, request.scope["server"]
        host = headers.get("host", "").lower()
        if _name_in(host) not in {*self._names, address}:
            return PlainTextResponse(_WRONG_HOST, 400)
        is_api = request.scope["path"].startswith("/api/")
        from_elsewhere = headers.get("sec-fetch-site") in ("cross-site", "same-site")
        own = f"http://{host}"
        if headers.get("origin", own).lower() != own or (is_api and from_elsewhere):
            return PlainTextResponse("Only Upcard's own page may use this server.", 403)
        if len(request.scope["path"]) + len(request.scope["query_string"]) > MAX_BYTES:
            return PlainTextResponse(too_large(MAX_BYTES), 414)
        if float(headers.get("content-length", 0)) > body_limit(request):
            return PlainTextResponse(too_large(body_limit(request)), 413)
        if not self._token:
            return None
        cookie = f"upcard-{port}"  # a browser shares cookies between ports
        if not is_api and self._is_token(request.query_params.get("token", "")):
            # Out of the address bar, where it would be seen and bookmarked.
            welcome = RedirectResponse("/#/resume", 303)
            welcome.set_cookie(cookie, self._token, httponly=True, samesite="lax")
            return welcome
        if self._is_token(request.cookies.get(cookie, "")):
            return None
        return PlainTextResponse(_NEEDS_TOKEN, 403)

    def _is_token(self, offered: str) -> bool:
        return compare_digest(offered.encode(), str(self._token).encode())


def body_limit(request: Request) -> int:
    """The most bytes that this request's body may have."""
    return MAX_UPLOAD_BYTES if request.scope["path"] == "/api/journal/import" else MAX_BYTES


def too_large(limit: int) -> str:
    return f"That request is too large: the limit is {limit:,} bytes."


def _name_in(host: str) -> str | None:
    """The machine's name in a Host header, if that holds only a name and perhaps a port."""
    try:
        parts = urlsplit(f"//{host}")
        is_bare = parts.netloc == host and parts.username is None and parts.port != 0
    except ValueError:
        return None
    return parts.hostname if is_bare else None
