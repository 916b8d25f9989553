"""Who is turned away, and what requests cannot do."""

import socket

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from tests.support import examples
from tests.web.serving import Player
from upcard.web.access import MAX_BYTES, Access
from upcard.web.server import access_for, link_to

TOKEN = "a-token-for-this-test"


@pytest.fixture
def guarded(server):
    server.stop()
    server.start(Access(token=TOKEN))
    return server


def test_the_host_must_be_this_machine(server):
    def status(host):
        return server.http.get("/api/lobby", headers={"Host": host}).status_code

    for host in ("localhost", "LOCALHOST:8080", f"127.0.0.1:{server.port}", "[::1]:2121"):
        assert status(host) == 200, host
    for host in (
        *("other.example", "localhost.other.example", "127.0.0.1.other.example", "192.0.2.7"),
        *("other.example@localhost", "localhost/x", "localhost:x", "[::1", ""),
    ):
        assert status(host) == 400, host


def test_another_page_can_neither_play_nor_look(server):
    def bet(**headers):
        return server.http.post(
            "/api/bet?table=vegas", json={"step": 0, "bets": ["10"]}, headers=headers
        )

    for origin in ("http://other.example", "null", "http://127.0.0.1:1", f"{server.url}.example"):
        assert bet(Origin=origin).status_code == 403, origin
    elsewhere = {"Sec-Fetch-Site": "cross-site"}
    assert server.http.get("/api/history.csv", headers=elsewhere).status_code == 403
    assert server.saved("vegas") == (0, None)
    assert server.http.get("/", headers=elsewhere).status_code == 200  # a link to the game
    assert bet(Origin=server.url).status_code == 200


def test_every_reply_has_the_strict_policy(server):
    for path in ("/", "/js/main.js", "/api/lobby", "/nowhere"):
        policy = server.http.get(path).headers["Content-Security-Policy"]
        assert "default-src 'self'" in policy and "frame-ancestors 'none'" in policy
        assert "unsafe" not in policy


def test_only_loopback_goes_without_a_token():
    for address in ("127.0.0.1", "127.0.0.2", "::1"):
        assert access_for(address, address).token is None
    tokens = {access_for(address, address).token for address in ("0.0.0.0", "::", "192.0.2.7")}
    assert len(tokens) == 3 and all(len(token) >= 22 for token in tokens)


def test_the_link_names_an_address_that_a_phone_can_reach(monkeypatch):
    monkeypatch.setattr("upcard.web.server._address_on_network", lambda version: "192.0.2.7")
    assert link_to("0.0.0.0", 21, "t") == "http://192.0.2.7:21/?token=t"
    assert link_to("::1", 21, None) == "http://[::1]:21/"


def test_nothing_is_served_without_the_token(guarded):
    for path in ("/", "/js/main.js", "/api/lobby", "/?token=wrong", "/?token=é", "/?token="):
        refused = guarded.http.get(path)
        assert refused.status_code == 403 and "link" in refused.text, path
    wrong = {"Cookie": f"upcard-{guarded.port}=wrong"}
    assert guarded.http.get("/api/lobby", headers=wrong).status_code == 403


def test_the_link_lets_a_browser_in_and_leaves_the_address_bar(guarded):
    welcome = guarded.http.get(f"/?token={TOKEN}")
    assert TOKEN not in welcome.headers["Location"]
    assert "HttpOnly" in welcome.headers["Set-Cookie"]
    assert Player(guarded, "vegas").view["stage"] == "betting"
    assert guarded.http.get("/", headers={"Host": "other.example"}).status_code == 400


def test_a_request_cannot_name_a_file(server, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    (tmp_path / "mine.toml").write_text("decks = 2")
    (tmp_path / "tags.csv").write_text("A,2,3,4,5,6,7,8,9,T\n-1,1,1,1,1,1,0,0,0,-1\n")
    for name in (str(tmp_path / "mine.toml"), "mine.toml", "../../mine", "mine.toml decks=1", "\0"):
        for method, path in [("POST", "sit"), ("POST", "train/open"), ("GET", "history.csv")]:
            refused = server.http.request(method, f"/api/{path}", params={"table": name}, json={})
            assert refused.status_code == 400 and "There is no table" in refused.text
    changed = server.http.post("/api/sit", params={"table": "vegas extends=mine.toml"}, json={})
    assert changed.status_code == 400
    for path in ("/%2e%2e/app.py", "/js/%2e%2e/%2e%2e/app.py", "/%00", "/" + "x" * 300):
        assert server.http.get(path).status_code == 404, path


@pytest.mark.parametrize("setting", ["system", "indices"])
def test_a_setting_cannot_tell_whether_a_file_exists(server, tmp_path, monkeypatch, setting):
    monkeypatch.chdir(tmp_path)

    def answers():
        names = ("x.csv", "../../x.csv", str(tmp_path / "x.csv"))
        sent = [
            server.http.post("/api/settings", json={"name": setting, "value": n}) for n in names
        ]
        return [(answer.status_code, answer.text) for answer in sent]

    without = answers()
    (tmp_path / "x.csv").write_text("private words\n")
    assert answers() == without
    assert {status for status, _ in without} == {400}


def test_an_oversized_request_is_refused_before_its_body_arrives(server):
    head = "POST /api/bet?table=vegas HTTP/1.1\r\nHost: localhost\r\n"
    chunk = f"{MAX_BYTES + 1:x}\r\n{' ' * (MAX_BYTES + 1)}\r\n"
    for rest in ("Content-Length: 999999999\r\n\r\n", f"Transfer-Encoding: chunked\r\n\r\n{chunk}"):
        with socket.create_connection(("127.0.0.1", server.port)) as wire:
            wire.sendall((head + rest).encode())
            assert wire.recv(12) == b"HTTP/1.1 413"
    assert server.http.get("/api/lobby", params={"profile": "x" * MAX_BYTES}).status_code == 414


def test_malformed_requests_change_nothing(server):
    for body in (
        *(b"", b"{", b"[]", b"\xff", b"{}", b'{"step": "0"}', b'{"step": NaN}', b"[" * 4000),
        *(b'{"step": 0, "bets": 10}', b'{"step": 0, "bets": "\\ud800"}'),
        *(b'{"step": 0, "bets": "\xff"}', b'{"step": 0, "cash": 5}'),
    ):
        assert server.http.post("/api/bet?table=vegas", content=body).status_code == 400, body
    for path in ("history?before=-1", "history?before=x", "hint?table=vegas"):
        assert server.http.get(f"/api/{path}").status_code == 400, path
    assert server.saved("vegas") == (0, None)


def test_no_value_makes_the_server_fail(server):
    text = st.text(max_size=12) | st.sampled_from(["hit", "10", "enter", "speed", "ramp", "unit"])
    circle = text | st.sampled_from(["spot 1", "21+3"])
    bodies = {
        "bet": {"step": st.integers(), "bets": st.lists(text, max_size=2)},
        "play": {"step": st.integers(), "move": text},
        "press": {"step": st.integers(), "key": text},
        "settings": {"name": text, "value": text},
        "profiles": {"name": text},
        "company": {"step": st.integers(), "others": text, "spots": text},
        "slip": {
            "typed": st.dictionaries(circle, text),
            "chips": st.lists(st.builds(dict, circles=st.lists(circle), cents=st.integers())),
        },
        "quiz": {"typed": text},
    }

    @settings(max_examples=examples(40))
    @given(st.sampled_from(list(bodies)), st.sampled_from(["vegas", "ti83", "ts2068"]), st.data())
    def send(path, table, data):
        body = data.draw(st.fixed_dictionaries(bodies[path]))
        if "step" in body and data.draw(st.booleans()):
            body["step"] = server.saved(table)[0]
        answer = server.http.post(f"/api/{path}", params={"table": table}, json=body)
        assert answer.status_code in (200, 400, 409)

    send()
