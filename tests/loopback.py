"""A web server on loopback that serves a folder, and misbehaves on request."""

import json
import threading
from collections import Counter
from contextlib import contextmanager, suppress
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer

SOURCES = ("trec_judgments", "trec_archive", "manifestos", "news", "nudging")


class Server(ThreadingHTTPServer):
    def __init__(self, folder):
        super().__init__(("127.0.0.1", 0), _Handler)
        self.folder = folder
        self.faults = {}  # file name -> a fault for every request, or a list with one for each
        self.requests = Counter()
        self.half_sent, self.closing = threading.Event(), threading.Event()
        self.url = f"http://127.0.0.1:{self.server_port}"
        self.addresses = dict.fromkeys(SOURCES, self.url)
        self.setting = f"addresses={json.dumps(self.addresses)}"  # for --config


class _Handler(BaseHTTPRequestHandler):
    def do_GET(self):
        name = self.path.lstrip("/")
        self.server.requests[name] += 1
        fault = self.server.faults.get(name)
        if isinstance(fault, list):
            fault = fault.pop(0) if fault else None
        with suppress(ConnectionError):
            self._answer(self.server.folder / name, fault)

    def _answer(self, path, fault):
        if fault == "silent":
            self.server.closing.wait()
            return
        if isinstance(fault, int) or not path.is_file():
            self.send_error(fault if isinstance(fault, int) else 404)
            return
        body = b"<!DOCTYPE html><p>Sign in" if fault == "html" else path.read_bytes()
        self.send_response(200)
        if fault != "truncated without length":
            self.send_header("Content-Length", str(len(body)))
        self.end_headers()
        if fault == "dripping":
            while not self.server.closing.wait(0.2):
                self.wfile.write(b"x")
        elif fault in ("truncated", "truncated without length", "stalled"):
            self.wfile.write(body[: len(body) // 2])
            if fault == "stalled":
                self.server.half_sent.set()
                self.server.closing.wait()
        else:
            self.wfile.write(body)

    def log_message(self, *arguments):
        pass


@contextmanager
def serving(folder):
    with Server(folder) as server:
        threading.Thread(target=server.serve_forever, args=(0.01,), daemon=True).start()
        try:
            yield server
        finally:
            server.closing.set()
            server.shutdown()
