"""WebKitGTK, which has the engine of Safari and of every browser on an iPhone.

Playwright drives only its own build of WebKit, so the installed one is spoken to in WebDriver. It
cannot run headless, and so it gets a virtual display.
"""

import json
import os
import socket
import subprocess
from contextlib import suppress
from http.client import HTTPConnection

import psutil

from tests.site.browsers import PATIENCE, Navigated, Tab, comes_true, kill_family


class WebKitTab(Tab):
    def __init__(self, call):
        self._call = call

    def goto(self, url):
        self._call("POST", "url", url=url)

    def reload(self):
        self._call("POST", "refresh")

    def evaluate(self, script):
        body = f"return (async () => JSON.stringify((await ({script})) ?? null))()"
        return json.loads(self._call("POST", "execute/sync", script=body, args=[]))

    def click(self, selector):
        """Clicks with the mouse, which misses a control that something else covers."""
        (element,) = self._call("POST", "element", using="css selector", value=selector).values()
        self._call("POST", f"element/{element}/click")


class WebKit:
    """It has one tab, and keeps nothing once it is killed."""

    def __init__(self, driver, xvfb_run, profile):
        with socket.create_server(("127.0.0.1", 0)) as free:
            self._port = free.getsockname()[1]
        folders = {f"XDG_{kind}_HOME": str(profile) for kind in ("CACHE", "CONFIG", "DATA")}
        self._process = psutil.Popen(
            [xvfb_run, "--auto-servernum", driver, f"--port={self._port}"],
            env=os.environ | folders,
            stdout=subprocess.DEVNULL,
            stderr=subprocess.STDOUT,
        )

    def new_tab(self):
        assert comes_true(self._is_listening)
        wanted = {"alwaysMatch": {"timeouts": {"script": PATIENCE * 1000}}}
        session = self._call("POST", "session", capabilities=wanted)["sessionId"]
        return WebKitTab(
            lambda method, path, **given: self._call(method, f"session/{session}/{path}", **given)
        )

    def kill(self):
        kill_family(self._process)
        self._process.wait()

    def _is_listening(self):
        with suppress(ConnectionError):
            return self._call("GET", "status")["ready"]
        return False

    def _call(self, method, path, **given):
        connection = HTTPConnection("127.0.0.1", self._port, timeout=2 * PATIENCE)
        try:
            connection.request(method, f"/{path}", json.dumps(given) if method == "POST" else None)
            reply = connection.getresponse()
            value = json.load(reply)["value"]
        finally:
            connection.close()
        if reply.status != 200:
            # The page has gone, or a control is not yet there to click: `comes_true` tries again.
            raise Navigated(f"{value['error']}: {value['message']}")
        return value
