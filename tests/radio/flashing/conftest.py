import http.server
import os
import threading

import pytest

from skywave._radio.flashing.chips import CHIPS
from skywave._radio.flashing.download import SITE_VARIABLE
from tests.support.boot_loader import make_image
from tests.support.cli import Skywave


class _Handler(http.server.BaseHTTPRequestHandler):
    def do_GET(self):
        self.server.asked.append(self.path)
        body = self.server.files.get(self.path)
        self.send_response(404 if body is None else 200)
        self.send_header("Content-Length", str(len(body or b"") + self.server.missing_bytes))
        self.end_headers()
        self.wfile.write(body or b"")

    def log_message(self, *_):
        pass


@pytest.fixture(autouse=True)
def site(monkeypatch, tmp_path):
    """MicroPython's downloads, on loopback. Its images must not reach the user's own cache."""
    server = http.server.HTTPServer(("127.0.0.1", 0), _Handler)
    server.asked, server.files, server.missing_bytes = [], {}, 0
    for chip in CHIPS:
        names = [
            "-20261201-v1.30.0.bin",
            "-20261101-v1.30.0-preview.5.gabcdef.bin",
            "-SPIRAM-20261015-v1.29.1.bin",
            "-20261015-v1.29.1.app-bin",
            "-20261015-v1.29.1.bin",
            "-20260829-v1.29.0.bin",
        ]
        links = (f'<a href="/resources/firmware/{chip.board}{name}">get</a>' for name in names)
        server.files[f"/download/{chip.board}/"] = "".join(links).encode()
        server.files[f"/resources/firmware/{chip.board}-20261015-v1.29.1.bin"] = make_image(chip.id)
    threading.Thread(target=server.serve_forever, args=(0.02,), daemon=True).start()
    monkeypatch.setenv(SITE_VARIABLE, f"http://127.0.0.1:{server.server_port}")
    monkeypatch.setenv("NO_PROXY", "127.0.0.1")
    monkeypatch.delenv("SKYWAVE_WIFI_PASSWORD", raising=False)
    monkeypatch.setattr("skywave._radio.flashing.download.cache_folder", lambda: tmp_path / "cache")
    yield server
    server.shutdown()
    server.server_close()


@pytest.fixture
def flash(tmp_path):
    """The real command, away from any station. It is always given a port, so it never finds a real board."""
    folder = tmp_path / "anywhere"
    folder.mkdir()

    def run(port, *arguments, status=0, password=None):
        env = {"SKYWAVE_CACHE": str(tmp_path / "cache")}
        if password is not None:
            env["SKYWAVE_WIFI_PASSWORD"] = password
        result = Skywave(folder)("flash", "--port", port, *arguments, status=status, env=env)
        assert not list(folder.iterdir())
        return result.stdout + result.stderr

    return run


@pytest.fixture
def pty():
    """Makes ports with nothing behind them."""
    ends = []

    def make():
        ends.extend(os.openpty())
        return os.ttyname(ends[-1])

    yield make
    for end in ends:
        os.close(end)
