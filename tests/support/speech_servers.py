"""A loopback stand-in for the speech services, behind their real clients."""

import asyncio
import html
import io
import re
import threading

import av
import numpy as np
from aiohttp import web

from tests.support.providers import Failure

RATE = 24_000


def babble(text):
    """A buzz with a syllable's rhythm, as long as the text would take to say."""
    time = np.arange(int(RATE * (0.4 + len(text) / 16))) / RATE
    pitch = 120 + sum(text.encode()) % 90
    buzz = sum(np.sin(2 * np.pi * pitch * n * time) / n for n in range(1, 7))
    return (0.15 * buzz * np.sin(np.pi * 4 * time) ** 2).astype(np.float32)


def as_mp3(samples):
    file = io.BytesIO()
    with av.open(file, "w", "mp3") as container:
        stream = container.add_stream("libmp3lame", rate=RATE, layout="mono", bit_rate=48_000)
        frame = av.AudioFrame.from_ndarray(samples[None], "fltp", "mono")
        frame.sample_rate = RATE
        container.mux([*stream.encode(frame), *stream.encode(None)])
    return file.getvalue()


class SpeechServer:
    """Speaks edge-tts's websocket protocol at `edge_url`, and OpenAI's speech call at `api_base`.

    `with SpeechServer() as server:` starts it; `server.env` points Skywave's edge engine at it. Each request
    takes the next of `faults`, then `fault`: an HTTP status, "hang", "cut", "mute", "junk", a Failure, None.
    """

    def __init__(self, faults=(), fault=None):
        self.faults, self.fault = list(faults), fault
        self.tries = 0
        self.requests = []

    def __enter__(self):
        self._loop = asyncio.new_event_loop()
        self._stopping = asyncio.Event()
        app = web.Application()
        app.add_routes([web.get("/edge", self._edge), web.post("/v1/audio/speech", self._hosted)])
        self._runner = web.AppRunner(app, shutdown_timeout=0.2)
        self._loop.run_until_complete(self._runner.setup())
        self._loop.run_until_complete(web.TCPSite(self._runner, "127.0.0.1", 0).start())
        port = self._runner.addresses[0][1]
        self.edge_url, self.api_base = f"ws://127.0.0.1:{port}/edge", f"http://127.0.0.1:{port}/v1"
        self.env = {"SKYWAVE_EDGE_URL": self.edge_url}
        self._thread = threading.Thread(target=self._loop.run_until_complete, args=[self._serve()])
        self._thread.start()
        return self

    def __exit__(self, *_):
        self._loop.call_soon_threadsafe(self._stopping.set)
        self._thread.join()
        self._loop.close()

    async def _serve(self):
        await self._stopping.wait()
        await self._runner.cleanup()

    async def _next_fault(self):
        self.tries += 1
        fault = self.faults.pop(0) if self.faults else self.fault
        if fault == "hang":
            await self._stopping.wait()
        return fault

    async def _edge(self, request):
        if isinstance(fault := await self._next_fault(), int):
            return web.Response(status=fault)
        socket = web.WebSocketResponse()
        await socket.prepare(request)
        async for message in socket:
            said = re.search(r"<voice name='(.*?)'><prosody .*?rate='(.*?)'.*?>(.*)</prosody>", message.data)
            if not said:
                continue
            text = html.unescape(said[3])
            self.requests.append({"voice": said[1], "rate": said[2], "input": text})
            audio = {"junk": b"<html>" * 200, "mute": b""}.get(fault, as_mp3(babble(text)))
            head = b"X-RequestId:0\r\nContent-Type:audio/mpeg\r\nPath:audio\r\n"
            await socket.send_str("X-RequestId:0\r\nPath:turn.start\r\n\r\n{}")
            for start in range(0, len(audio) // 2 if fault == "cut" else len(audio), 720):
                await socket.send_bytes(len(head).to_bytes(2, "big") + head + audio[start : start + 720])
            if fault == "cut":
                await socket.close()
            else:
                await socket.send_str("X-RequestId:0\r\nPath:turn.end\r\n\r\n{}")
        return socket

    async def _hosted(self, request):
        body = await request.json()
        if isinstance(fault := await self._next_fault(), int):
            return web.json_response({"error": {"message": f"fault {fault}"}}, status=fault)
        if isinstance(fault, Failure):
            return web.json_response(fault.body, status=fault.status, headers=fault.headers)
        self.requests.append({**body, "authorization": request.headers.get("Authorization")})
        audio = b"<html>" * 200 if fault == "junk" else as_mp3(babble(body["input"]))
        return web.Response(body=audio, content_type="audio/mpeg")
