"""Many event readers on a real studio server, with events published as fast as a busy job sends them."""

import asyncio
import json
import re
import socket
import time
from dataclasses import dataclass, field

import uvicorn

from skywave._studio.app import build_app
from skywave._studio.gate import Policy
from skywave._studio.links import Links
from skywave._studio.server import configure
from skywave._studio.studio import open_studio

# Small socket buffers, so that a reader that does not read soon stalls the server's writes.
BUFFER_BYTES = 8192
PADDING = "x" * 3000
EVENT = re.compile(rb"id: (\d+)\r\ndata: (.*?)\r\n\r\n")


@dataclass
class Reader:
    port: int
    ids: list = field(default_factory=list)
    numbers: list = field(default_factory=list)
    delays: list = field(default_factory=list)

    async def connect(self):
        self._socket = socket.socket()
        self._socket.setsockopt(socket.SOL_SOCKET, socket.SO_RCVBUF, BUFFER_BYTES)
        self._socket.setblocking(False)
        loop = asyncio.get_running_loop()
        await loop.sock_connect(self._socket, ("127.0.0.1", self.port))
        last = self.ids[-1] if self.ids else 0
        request = f"GET /api/events HTTP/1.1\r\nHost: localhost\r\nLast-Event-ID: {last}\r\n\r\n"
        await loop.sock_sendall(self._socket, request.encode())
        self._unread = await loop.sock_recv(self._socket, 12)
        assert self._unread == b"HTTP/1.1 200"

    async def read(self, count):
        """Until it has that many events, or the server hangs up."""
        with self._socket:
            while len(self.numbers) < count:
                if not (data := await asyncio.get_running_loop().sock_recv(self._socket, 65536)):
                    return
                self._unread, end = self._unread + data, 0
                for found in EVENT.finditer(self._unread):
                    event, end = json.loads(found[2]), found.end()
                    self.ids.append(int(found[1]))
                    if event["topic"] == "test":
                        self.numbers.append(event["number"])
                        self.delays.append(time.monotonic() - event["sent"])
                self._unread = self._unread[end:]

    async def read_all(self, count):
        """As a browser does, it comes back whenever it is hung up on."""
        await self.read(count)
        while len(self.numbers) < count:
            await self.connect()
            await self.read(count)


async def broadcast(station, readers, count, *, stall, pause_seconds=0.0):
    """Returns the readers, and how many events the stalled one (the last) had when it was dropped."""
    async with open_studio(station) as studio:
        with socket.create_server(("127.0.0.1", 0), backlog=1024) as listener:
            listener.setsockopt(socket.SOL_SOCKET, socket.SO_SNDBUF, BUFFER_BYTES)
            listener.setsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY, 1)
            policy = Policy(Links(owner="o" * 20, guest="g" * 20), "cookie")
            server = uvicorn.Server(configure(build_app(studio, policy)))
            serving = asyncio.create_task(server.serve([listener]))
            crowd = [Reader(listener.getsockname()[1]) for _ in range(readers)]
            await asyncio.gather(*(reader.connect() for reader in crowd))
            reading = asyncio.gather(*(reader.read_all(count) for reader in crowd[: readers - stall]))
            for number in range(count):
                studio.events.publish("test", {"number": number, "sent": time.monotonic(), "pad": PADDING})
                await asyncio.sleep(pause_seconds)
            await reading
            had = None
            if stall:
                while server.server_state.tasks:
                    await asyncio.sleep(0.05)
                await crowd[-1].read(count)
                had = len(crowd[-1].numbers)
                await crowd[-1].connect()
                await crowd[-1].read_all(count)
            server.should_exit = True
            await serving
    return crowd, had
