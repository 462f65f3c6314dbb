"""Serve a built site on this machine, and ask a page what it fetched and what overflows."""

import threading
from contextlib import contextmanager
from functools import partial
from http.server import SimpleHTTPRequestHandler, ThreadingHTTPServer

FETCHED = "performance.getEntriesByType('resource').map(entry => entry.name)"
TOO_WIDE = """() => [document.documentElement,
        ...document.querySelectorAll('.maths.display, article table')]
    .filter(box => box.scrollWidth > box.clientWidth + 1)
    .map(box => `${box.scrollWidth - box.clientWidth}px: ${box.textContent.trim().slice(0, 70)}`)"""


class Quiet(SimpleHTTPRequestHandler):
    def log_message(self, *args):
        pass


@contextmanager
def serve(folder, handler=Quiet):
    with ThreadingHTTPServer(("127.0.0.1", 0), partial(handler, directory=str(folder))) as server:
        threading.Thread(target=server.serve_forever, daemon=True).start()
        try:
            yield f"http://127.0.0.1:{server.server_port}"
        finally:
            server.shutdown()
