"""The `upcard serve` command."""

import re
import signal
import socket
import subprocess
import sys
import threading

import httpx
import pytest

from tests.support import UPCARD
from upcard.web import server as serving
from upcard.web.access import Access

HALF_A_REQUEST = b"POST /api/bet HTTP/1.1\r\nHost: localhost\r\nContent-Length: 9\r\n\r\n{"


@pytest.mark.skipif(sys.platform == "win32", reason="Windows cannot send Ctrl-C to one process")
def test_it_prints_its_address_and_stops_cleanly_on_ctrl_c():
    with subprocess.Popen(
        [*UPCARD, "serve", "--port", "0", "--no-open"],
        stdout=subprocess.PIPE,
        stderr=subprocess.PIPE,
        text=True,
        preexec_fn=lambda: signal.signal(
            signal.SIGINT, signal.SIG_DFL
        ),  # a background job's is off
    ) as process:
        try:
            line = process.stdout.readline()
            url, port = re.search(r"http://127\.0\.0\.1:(\d+)/$", line).group(0, 1)
            with socket.create_connection(("127.0.0.1", int(port))) as unfinished:
                unfinished.sendall(HALF_A_REQUEST)
                assert "<title>Upcard" in httpx.get(url, trust_env=False, timeout=60).text
                process.send_signal(signal.SIGINT)
                assert (process.communicate(timeout=60)[1], process.returncode) == ("", 0)
        finally:
            process.kill()


def test_a_port_in_use_gets_a_way_out(cli):
    with serving.listen("127.0.0.1", 0) as taken:
        ran = cli("serve", "--no-open", "--port", taken.getsockname()[1])
    assert ran.status == 2 and "in use" in ran.err and "--port" in ran.err


def test_a_token_comes_as_a_link_and_a_code(cli, monkeypatch):
    monkeypatch.setattr(serving, "access_for", lambda host, address: Access(host, "secret"))
    monkeypatch.setattr("uvicorn.Server.run", lambda *_: None)
    ran = cli("serve", "--no-open", "--port", "0")
    assert "/?token=secret" in ran.out and ran.out.count("█") > 100


@pytest.mark.parametrize("display", ["", ":0"])
def test_a_browser_is_opened_only_on_a_desktop_and_never_waited_for(monkeypatch, display):
    opened, closed = [], threading.Event()
    monkeypatch.setattr("webbrowser.open", lambda link: (opened.append(link), closed.wait()))
    monkeypatch.setattr(sys, "platform", "linux")
    monkeypatch.setenv("DISPLAY", display)
    for name in ("WAYLAND_DISPLAY", "BROWSER"):
        monkeypatch.delenv(name, raising=False)
    before = set(threading.enumerate())
    serving.show_in_browser("the link")
    closed.set()
    for thread in set(threading.enumerate()) - before:
        thread.join()
    assert opened == ["the link"] * bool(display)
