"""A loopback model server for the real client to call. It answers in the format that it was asked in."""

import json
import threading
import time
from dataclasses import dataclass, field
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer

from tests.support.providers import Completion, Failure, completion_body, messages_of

DROP = object()
"""As an answer: close the connection without a word."""


@dataclass
class Request:
    path: str
    headers: dict
    body: dict
    began: float = field(default_factory=time.monotonic)
    ended: float | None = None

    @property
    def prompt(self):
        return "\n".join(messages_of(self.body))

    @property
    def last_message(self):
        return messages_of(self.body)[-1]


class ModelServer(ThreadingHTTPServer):
    """`answer(request)` returns text, a Completion, a Failure or DROP. Use it as a context manager."""

    request_queue_size = 256
    block_on_close = False

    def __init__(self, answer, delay=0.0):
        super().__init__(("127.0.0.1", 0), _Handler)
        self.answer = answer
        self.delay = delay
        self.requests = []
        self.closing = threading.Event()
        self.url = f"http://127.0.0.1:{self.server_port}"

    def __enter__(self):
        threading.Thread(target=self.serve_forever, args=(0.02,), daemon=True).start()
        return self

    def __exit__(self, *_):
        self.closing.set()
        self.shutdown()
        self.server_close()

    def handle_error(self, request, client_address):
        """Clients are killed on purpose."""

    def flags(self, model="openai/test"):
        return ["--model", model, "--api-base", self.url]


def in_turn(*answers):
    """Gives these answers one after another, and then the last one for ever."""
    remaining = list(answers)
    return lambda request: remaining.pop(0) if len(remaining) > 1 else remaining[0]


class _Handler(BaseHTTPRequestHandler):
    protocol_version = "HTTP/1.1"
    disable_nagle_algorithm = True

    def do_GET(self):
        self._send(200, {"models": [{"name": "test:8b"}, {"name": "an-embedder"}]}, {})

    def do_POST(self):
        body = json.loads(self.rfile.read(int(self.headers["Content-Length"])))
        request = Request(self.path, {key.lower(): value for key, value in self.headers.items()}, body)
        self.server.requests.append(request)
        answer = self.server.answer(request)
        self.server.closing.wait(self.server.delay)
        request.ended = time.monotonic()
        if answer is DROP:
            self.close_connection = True
        elif isinstance(answer, Failure):
            self._send(answer.status, answer.body, answer.headers)
        else:
            completion = answer if isinstance(answer, Completion) else Completion(answer)
            self._send(200, completion_body(request, completion), {})

    def _send(self, status, body, headers):
        data = json.dumps(body, indent=2).encode()
        self.send_response(status)
        for name, value in {
            "Content-Type": "application/json",
            "Content-Length": len(data),
            **headers,
        }.items():
            self.send_header(name, str(value))
        self.end_headers()
        self.wfile.write(data)

    def log_message(self, *_):
        pass
