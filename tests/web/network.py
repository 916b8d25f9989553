"""A network that holds or loses one request.

It wraps the page's `fetch`. Playwright's routes would turn off the cache that the tests share.
"""

_HOLD_NEXT = """(path) => {
    const send = fetch;
    const held = Promise.withResolvers();
    let isWatching = true;
    window.fetch = (url, options) => {
        if (!isWatching || !url.startsWith(`api/${path}?`)) return send(url, options);
        isWatching = false;
        let reply;
        return new Promise((resolve, reject) =>
            held.resolve({ send: () => (reply ??= send(url, options)), resolve, reject }));
    };
    return { request: held.promise };
}"""


class HeldRequest:
    """The first request for this path that `act` causes. It waits for the test."""

    def __init__(self, page, path, act):
        trap = page.evaluate_handle(_HOLD_NEXT, path)
        act()
        self._request = trap.evaluate_handle("(trap) => trap.request")

    def reach_the_server(self):
        """The server answers, and the reply is held."""
        self._request.evaluate("async (it) => void (await it.send())")
        return self

    def arrive(self):
        self._request.evaluate("(it) => it.resolve(it.send())")

    def answer(self, data):
        self._request.evaluate("(it, data) => it.resolve(Response.json(data))", data)

    def lose(self):
        self._request.evaluate("(it) => it.reject(new TypeError('The network is cut.'))")
