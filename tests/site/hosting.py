"""A plain file server on a free loopback port, with the site under a sub-path."""

import threading
from functools import partial
from http.server import SimpleHTTPRequestHandler, ThreadingHTTPServer

from upcard.site.folder import write_folder

SUB_PATH = "games/up card"


class Host:
    def __init__(self, root):
        self.root, self.folder, self.port = root, root / SUB_PATH, 0
        self.asked = []  # every path, in order
        self.headers = {}  # sent with every reply
        self.start()
        self.url = f"http://127.0.0.1:{self.port}/{SUB_PATH.replace(' ', '%20')}/"

    def publish(self, files):
        write_folder(self.folder, files)

    def start(self):
        handler = partial(_Handler, self, directory=self.root)
        self._server = _Server(("127.0.0.1", self.port), handler)
        self.port = self._server.server_port
        threading.Thread(target=self._server.serve_forever, args=[0.01], daemon=True).start()

    def stop(self):
        self._server.shutdown()
        self._server.server_close()


class _Server(ThreadingHTTPServer):
    request_queue_size = 128

    def handle_error(self, *_):
        """A browser that is closed drops its connections."""


class _Handler(SimpleHTTPRequestHandler):
    def __init__(self, host, *args, **options):
        self._host = host
        super().__init__(*args, **options)

    def log_request(self, *_):
        self._host.asked.append(self.path)

    def end_headers(self):
        for name, value in self._host.headers.items():
            self.send_header(name, value)
        super().end_headers()

    def log_message(self, *_):
        pass
