"""Chromium, as the desktops and phones that the tests visit from."""

from tests.web.driving import TEST_CLOCK

SIZES = {
    "desktop": {"viewport": {"width": 1280, "height": 800}},
    "phone": {"viewport": {"width": 360, "height": 640}, "is_mobile": True, "has_touch": True},
}
# No test looks at pixels, and a page that is transparent is laid out but not painted.
_UNPAINTED = """new MutationObserver((_, watcher) => {
    document.documentElement.style.opacity = 0;
    watcher.disconnect();
}).observe(document, { childList: true })"""
_REMEMBERING = """try {
    const [, id] = document.cookie.match(/remembered=(\\d+)/);
    localStorage[`upcard:${location.pathname}player`] ??= id;
} catch {}"""


class Device:
    """A browser's profile with one tab. Using it again costs half as much as making another."""

    def __init__(self, browser, size, **options):
        self.size, self.errors = size, []
        self.context = browser.new_context(**SIZES[size], **{"reduced_motion": "reduce"} | options)
        self.context.add_init_script(";".join([TEST_CLOCK, _UNPAINTED, _REMEMBERING]))
        self.page = self.context.new_page()
        self.page.on("console", lambda line: line.type == "error" and self.errors.append(line.text))
        self.page.on("pageerror", lambda error: self.errors.append(str(error)))
        self._tools = self.context.new_cdp_session(self.page)

    def remember(self, player_id, url):
        """As if it had been used before, by this player."""
        self.context.add_cookies([{"name": "remembered", "value": str(player_id), "url": url}])

    def forget(self, url):
        """Undoes whatever a test may have done to it. Only its cache of files stays."""
        for other_tab in self.context.pages[1:]:
            other_tab.close()
        self.page.unroute_all(behavior="ignoreErrors")
        self.page.evaluate("try { sessionStorage.clear() } catch {}")
        self.page.goto("about:blank")
        stored = {"origin": url, "storageTypes": "local_storage,cookies"}
        self._tools.send("Storage.clearDataForOrigin", stored)
        self.context.set_offline(False)
        self.page.emulate_media(media="screen")
        if self.page.viewport_size != SIZES[self.size]["viewport"]:
            self.page.set_viewport_size(SIZES[self.size]["viewport"])
        self.errors.clear()
