"""Chromium and Firefox with a profile on disk, so that they can be killed and started again.

Playwright drives only its own build of Firefox, so the installed one is spoken to in WebDriver
BiDi. Both give tabs with the same few methods.
"""

import inspect
import json
import os
import pickle
import re
import subprocess
import time
from contextlib import ExitStack, suppress
from pathlib import Path

import psutil
from websockets.sync.client import connect

from tests.web.driving import TEST_CLOCK

PATIENCE = int(os.environ.get("UPCARD_TEST_PATIENCE_MS", 90_000)) / 1000  # seconds

# Sends a request as the page does.
_ASK = """(async () => {
    const { send } = await import(new URL("transport.js", document.querySelector("script").src));
    return send(...%s);
})()"""


# Has the solver's worker make a pickled call. Bytes travel as hexadecimal.
_SOLVE = """(async () => {
    const main = document.querySelector("script").src;
    const { solver } = await import(new URL("../site/solver.js", main));
    const call = Uint8Array.from("%s".match(/../g), (pair) => parseInt(pair, 16));
    const { outcome = [], failed } = await solver.run(call);
    return [failed, Array.from(outcome, (byte) => byte.toString(16).padStart(2, "0")).join("")];
})()"""
_CALL = "exec(source, names := {}) or names[name](*arguments)"


def comes_true(check):
    deadline = time.monotonic() + PATIENCE
    while time.monotonic() < deadline:
        with suppress(Navigated):
            if check():
                return True
        time.sleep(0.03)
    return False


class Tab:
    def wait_for(self, condition):
        script = f"(async () => Boolean(document.body && ({condition})))()"
        assert comes_true(lambda: self.evaluate(script)), f"{condition}\n{self.text()[:300]}"

    def text(self):
        return self.evaluate("document.body.innerText")

    def send(self, method, path, table=None, **given):
        """The status and the text of the API's reply."""
        query = ({"table": table} if table else {}) | (given if method == "GET" else {})
        request = [method, path, query, json.dumps(given)]
        reply = self.evaluate(_ASK % json.dumps(request))
        return reply["status"], reply["text"]

    def ask(self, method, path, table=None, **given):
        status, text = self.send(method, path, table, **given)
        assert status == 200, text
        return json.loads(text)

    def solve(self, function, *arguments):
        """Calls a function in the solver's worker, which is sent the text of its module."""
        source = Path(inspect.getfile(function)).read_text("utf-8")
        given = {"source": source, "name": function.__name__, "arguments": arguments}
        failed, outcome = self.evaluate(_SOLVE % pickle.dumps((eval, (_CALL, given))).hex())
        assert not failed, failed
        result, error = pickle.loads(bytes.fromhex(outcome))
        if error:
            raise error
        return result


class Navigated(Exception):
    """The page went away under a script."""


class ChromiumTab(Tab):
    def __init__(self, page):
        self.page = page

    def goto(self, url):
        self.page.goto(url)

    def evaluate(self, script):
        from playwright.sync_api import Error

        try:
            return self.page.evaluate(script)
        except Error as error:
            raise Navigated(error) if "context was destroyed" in str(error) else error from None

    def close(self):
        self.page.close()


class Chromium:
    def __init__(self, launch, profile):
        self._context, self._profile = launch(profile), profile

    def new_tab(self):
        page = self._context.new_page()
        page.add_init_script(TEST_CLOCK)
        return ChromiumTab(page)

    def has_stored_its_service_worker(self):
        return True  # before it is activated

    def kill(self):
        flag = f"--user-data-dir={self._profile}"
        for child in psutil.Process().children(recursive=True):
            with suppress(psutil.Error):
                if flag in child.cmdline():
                    kill_family(child)


class FirefoxTab(Tab):
    def __init__(self, call):
        self._call = call
        self._context = {"context": call("browsingContext.create", type="tab")["context"]}

    def goto(self, url):
        self._call("browsingContext.navigate", url=url, wait="complete", **self._context)

    def evaluate(self, script):
        expression = f"(async () => JSON.stringify((await ({script})) ?? null))()"
        ran = self._call(
            "script.evaluate", expression=expression, target=self._context, awaitPromise=True
        )
        assert ran["type"] == "success", ran["exceptionDetails"]["text"]
        return json.loads(ran["result"]["value"])

    def close(self):
        self._call("browsingContext.close", **self._context)


class Firefox:
    def __init__(self, program, profile):
        profile.mkdir(exist_ok=True)
        log, self._workers = profile / "output.txt", profile / "serviceworker.txt"
        options = ["--headless", "--no-remote", "--remote-debugging-port=0", "--profile", profile]
        with log.open("w") as output:
            self._process = psutil.Popen(
                [program, *options], stdout=output, stderr=subprocess.STDOUT
            )
        while not (address := re.search(r"ws://\S+(?=\n)", log.read_text(errors="replace"))):
            assert self._process.poll() is None, log.read_text()
            time.sleep(0.03)
        self._open = ExitStack()
        self._socket = self._open.enter_context(connect(f"{address[0]}/session", proxy=None))
        self._call("session.new", capabilities={})

    def new_tab(self):
        return FirefoxTab(self._call)

    def has_stored_its_service_worker(self):
        """It does that in its own time, and only after the worker has taken charge."""
        return self._workers.exists() and "service-worker.js" in self._workers.read_text()

    def kill(self):
        kill_family(self._process)
        self._process.wait()
        self._open.close()

    def _call(self, method, **params):
        self._socket.send(json.dumps({"id": 1, "method": method, "params": params}))
        reply = json.loads(self._socket.recv(PATIENCE))
        if reply["type"] == "error":
            raise Navigated(reply["message"])
        return reply["result"]


def kill_family(process):
    with suppress(psutil.NoSuchProcess):
        family = [process, *process.children(recursive=True)]
        for member in family:
            with suppress(psutil.NoSuchProcess):
                member.kill()
        # Not `wait`: where nothing reaps orphans, a killed one stays a zombie.
        assert comes_true(lambda: process.status() == psutil.STATUS_ZOMBIE)
