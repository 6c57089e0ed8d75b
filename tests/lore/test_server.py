"""[lore] server, against a real `chroma run`."""

import shutil
import socket
import subprocess
import sysconfig
import threading
import time
from contextlib import suppress
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer

import httpx
import pytest

from skywave._lore.index import chroma
from skywave.errors import InputError, SkywaveError
from tests.support.forked import Forked

WELL, MILL, DOME = "The well gives sweet water.", "The mill grinds the barley.", "The dome keeps out the sea."
COLLECTIONS = "/api/v2/tenants/default_tenant/databases/default_database/collections"


@pytest.fixture(scope="module")
def server(tmp_path_factory):
    with socket.create_server(("127.0.0.1", 0)) as free:
        port = free.getsockname()[1]
    folder = tmp_path_factory.mktemp("chroma")
    program = shutil.which("chroma", path=sysconfig.get_path("scripts"))
    command = [program, "run", "--path", folder, "--host", "127.0.0.1", "--port", str(port)]
    with subprocess.Popen(command, cwd=folder, stdout=subprocess.DEVNULL) as process:
        try:
            while process.poll() is None:
                with suppress(httpx.TransportError):
                    httpx.get(f"http://127.0.0.1:{port}/api/v2/heartbeat")
                    break
                time.sleep(0.05)
            yield f"http://127.0.0.1:{port}"
        finally:
            process.kill()


@pytest.fixture
def world(small, server):
    for each in httpx.get(server + COLLECTIONS).json():
        httpx.delete(f"{server}{COLLECTIONS}/{each['name']}")
    small.note("Well", WELL)
    small.note("Mill", MILL, region="Uplands")
    small.note("Dome", DOME, year=2205)
    small.note("Door", "A door lies under the inn.", secret="true")
    small.set_rules(f'[lore]\nserver = "{server}/"')
    return small


@pytest.fixture
def proxy(server):
    """Stands before the server, and keeps each request's headers. `change` may alter a reply."""

    class Handler(BaseHTTPRequestHandler):
        def relay(self):
            front.heard.append(str(self.headers))
            body = self.rfile.read(int(self.headers.get("Content-Length", 0)))
            headers = {"Content-Type": "application/json"}
            reply = httpx.request(self.command, server + self.path, content=body, headers=headers)
            self.send_response(reply.status_code)
            self.end_headers()
            self.wfile.write(front.change(reply.content))

        do_GET = do_POST = do_PUT = relay

        def log_message(self, *_):
            pass

    with ThreadingHTTPServer(("127.0.0.1", 0), Handler) as front:
        front.heard, front.change, front.url = [], bytes, f"http://127.0.0.1:{front.server_port}"
        threading.Thread(target=front.serve_forever, args=(0.01,), daemon=True).start()
        yield front
        front.shutdown()


def held_by(server):
    (collection,) = httpx.get(server + COLLECTIONS).json()
    return collection["name"], httpx.get(f"{server}{COLLECTIONS}/{collection['id']}/count").json()


def test_a_server_gives_the_same_answers_as_the_folder(world, server):
    def search():
        return Forked(world.root, "lore", "search", "flour", "--dj", "sam", "--json").wait().stdout

    from_the_server = search()
    assert held_by(server)[1] == 4
    assert not list(world.root.rglob("chroma.sqlite3"))
    assert [(each.text, each.hearsay) for each in world.passages("sam")] == [(MILL, True), (WELL, False)]
    world.set_rules("")
    assert search() == from_the_server


def test_a_chunk_stays_on_the_server_until_its_last_reader_has_gone(world, server):
    before = world.knowledge("sam")
    world.note("Mill", "The mill is now a theatre.")
    assert world.texts("sam") == ["The mill is now a theatre.", WELL]
    assert [each.text for each in before.search(["mill"], 9)[0]] == [MILL, WELL]
    del before
    (world.root / "lore/Well.md").unlink()
    world.knowledge()
    (world.root / "lore/Door.md").unlink()
    world.knowledge()
    assert held_by(server)[1] == 3


def test_a_collection_that_the_server_lost_is_filled_again(world, server):
    knowledge = world.knowledge("sam")
    assert knowledge.search(["flour"], 1)[0][0].text == MILL
    httpx.delete(f"{server}{COLLECTIONS}/{held_by(server)[0]}")
    assert knowledge.search(["flour"], 1)[0][0].text == MILL
    httpx.delete(f"{server}{COLLECTIONS}/{held_by(server)[0]}")
    assert MILL in Forked(world.root, "lore", "search", "flour").wait().stdout


def test_only_a_trusted_server_is_sent_the_key(world, proxy, monkeypatch):
    world.set_rules(f'[lore]\nserver = "{proxy.url}"')
    monkeypatch.setenv("CHROMA_API_KEY", "sesame")
    monkeypatch.setenv("CHROMA_SERVER_HEADERS", '{"X-Other": "sesame"}')
    world.write(".env", f"SKYWAVE_TRUSTED_ENDPOINTS={proxy.url}\n")
    assert MILL in Forked(world.root, "lore", "search", "flour").wait().stdout
    assert proxy.heard and "sesame" not in "".join(proxy.heard)
    proxy.heard.clear()
    monkeypatch.setenv("SKYWAVE_TRUSTED_ENDPOINTS", proxy.url)
    assert MILL in Forked(world.root, "lore", "search", "flour").wait().stdout
    assert proxy.heard and all("X-Chroma-Token: sesame" in each for each in proxy.heard)


def test_a_server_that_is_wrong_silent_or_gone_is_named(world, proxy, monkeypatch):
    monkeypatch.setattr(chroma, "SERVER_TIMEOUT_SECONDS", 0.2)
    proxy.change = lambda reply: b"<html>\x1b[2J"
    with socket.create_server(("127.0.0.1", 0)) as silent, socket.socket() as refusing:
        refusing.bind(("127.0.0.1", 0))
        for port in (proxy.server_port, silent.getsockname()[1], refusing.getsockname()[1]):
            world.set_rules(f'[lore]\nserver = "http://127.0.0.1:{port}"')
            with pytest.raises(SkywaveError, match=rf"server at http://127.0.0.1:{port} cannot be.*running"):
                world.knowledge()


@pytest.mark.parametrize("address", ["localhost:8000", "http://me:secret@localhost", "file:///tmp"])
def test_an_address_must_be_a_plain_url(small, address):
    small.set_rules(f'[lore]\nserver = "{address}"')
    with pytest.raises(InputError, match=r'line 3: "lore\.server": write it like'):
        small.knowledge()
