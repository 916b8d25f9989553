"""Listening, saying where, and opening the browser."""

import errno
import logging
import os
import socket
import sys
import webbrowser
from contextlib import closing, suppress
from ipaddress import ip_address
from secrets import token_urlsafe
from threading import Thread

import segno
import uvicorn
from starlette.types import ASGIApp

from upcard.engine import BadInput
from upcard.engine.errors import quoted
from upcard.game.coach.solver.process import SolverProcess, compiling_when_idle
from upcard.store import Store
from upcard.web.access import Access
from upcard.web.api import Api
from upcard.web.app import create_app

# Addresses reserved for documentation, by IP version.
_NOWHERE = {4: (socket.AF_INET, "192.0.2.1"), 6: (socket.AF_INET6, "2001:db8::1")}


class _Server(uvicorn.Server):
    async def shutdown(self, sockets: list[socket.socket] | None = None) -> None:
        """A hint or a download under way is dropped at once, and is no error."""
        logging.getLogger("uvicorn.error").setLevel(logging.CRITICAL)
        for connection in list(self.server_state.connections):
            connection.transport.abort()
        await super().shutdown(sockets)


def run(host: str, port: int, *, open_browser: bool) -> None:
    """Serves until Ctrl-C."""
    with listen(host, port) as listener, Store.open() as store, suppress(KeyboardInterrupt):
        address, port = listener.getsockname()[:2]
        access = access_for(host, address)
        link = link_to(address, port, access.token)
        print(f"Upcard is at {link}")
        if access.token:
            segno.make(link, micro=False).terminal(compact=True)
            print("Scan the code with a phone on this network. Whoever has the link can play.")
        print("Press Ctrl-C to stop.", flush=True)
        if open_browser:
            show_in_browser(link)
        with closing(Api(store, SolverProcess())) as api, compiling_when_idle():
            server_for(create_app(api, access)).run([listener])


def server_for(app: ASGIApp) -> uvicorn.Server:
    config = uvicorn.Config(
        app,
        lifespan="off",
        log_level="error",
        access_log=False,
        ws="none",
        proxy_headers=False,
        server_header=False,
        timeout_keep_alive=30,
        timeout_graceful_shutdown=0,
    )
    return _Server(config)


def listen(host: str, port: int) -> socket.socket:
    try:
        family, _, _, _, address = socket.getaddrinfo(host, port, type=socket.SOCK_STREAM)[0]
        listener = socket.create_server(address, family=family, backlog=512)
    except (OSError, UnicodeError) as error:
        code = getattr(error, "errno", None)
        if code in (errno.EADDRINUSE, errno.EACCES):
            cause = "in use, perhaps by Upcard" if code == errno.EADDRINUSE else "reserved"
            raise BadInput(
                f"Port {port} is {cause}. Choose another with --port, or any free one: --port 0."
            ) from None
        raise BadInput(
            f"{quoted(host)} is not an address of this machine. "
            "Use --host 0.0.0.0 to play from a phone, or leave --host out."
        ) from None
    # Connections inherit this. Without it, a reply's body waits 40 ms behind its headers.
    listener.setsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY, 1)
    return listener


def access_for(host: str, address: str) -> Access:
    return Access(host, None if ip_address(address).is_loopback else token_urlsafe(16))


def link_to(address: str, port: int, token: str | None) -> str:
    if ip_address(address).is_unspecified:
        address = _address_on_network(ip_address(address).version)
    host = f"[{address}]" if ":" in address else address
    return f"http://{host}:{port}/" + (f"?token={token}" if token else "")


def show_in_browser(link: str) -> None:
    """With no desktop, webbrowser would start a text browser on top of the server's output."""
    has_desktop = sys.platform in ("darwin", "win32") or any(
        os.environ.get(name) for name in ("DISPLAY", "WAYLAND_DISPLAY", "BROWSER")
    )
    if has_desktop:
        Thread(target=webbrowser.open, args=[link], daemon=True).start()


def _address_on_network(version: int) -> str:
    """Connecting a UDP socket sends nothing: it only picks the interface that leads out."""
    family, reserved = _NOWHERE[version]
    with socket.socket(family, socket.SOCK_DGRAM) as probe:
        try:
            probe.connect((reserved, 9))
        except OSError:
            return socket.gethostname()
        return str(probe.getsockname()[0])
