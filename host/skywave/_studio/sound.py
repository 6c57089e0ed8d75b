"""A stretch of a voiced hour as a WAV file that is never stored: any range of it is decoded on demand.

So a browser seeks to the sample, and its position is the broadcast's clock.
"""

import re
import struct
from collections.abc import Iterator
from dataclasses import dataclass
from pathlib import Path

from starlette.responses import Response, StreamingResponse

from skywave._audio.playback import render_stretch
from skywave._records.programme import SAMPLE_RATE, Channel, HourLayout

_HEADER = struct.Struct("<4sI4s4sIHHIIHH4sI")
_PIECE_BYTES = 8 * SAMPLE_RATE * 2


@dataclass(frozen=True)
class Wav:
    clip_folder: Path
    layout: HourLayout
    first_sample: int
    samples: int

    @property
    def size(self) -> int:
        return _HEADER.size + 2 * self.samples

    def read(self, start: int, end: int) -> Iterator[bytes]:
        riff = (b"RIFF", self.size - 8, b"WAVE")
        mono_16_bit = (b"fmt ", 16, 1, 1, SAMPLE_RATE, 2 * SAMPLE_RATE, 2, 16)
        yield _HEADER.pack(*riff, *mono_16_bit, b"data", 2 * self.samples)[start:end]
        channel = Channel(id="", name="", hours=(self.layout,), music=())
        for position in range(max(0, start - _HEADER.size), end - _HEADER.size, _PIECE_BYTES):
            length = min(_PIECE_BYTES, end - _HEADER.size - position)
            sample, odd = divmod(position, 2)
            at = self.layout.hour + (self.first_sample + sample) / SAMPLE_RATE
            piece = render_stretch(self.clip_folder, channel, at, (length // 2 + 1) / SAMPLE_RATE)
            yield piece.astype("<i2").tobytes()[odd : odd + length]

    def response(self, wanted: str | None) -> Response:
        """`wanted` is the Range header. One that is not a single range gets the whole file."""
        start, end, headers = 0, self.size, {"Accept-Ranges": "bytes", "Cache-Control": "no-store"}
        if found := re.fullmatch(r"bytes=(?:(\d{1,18})-(\d{0,18})|-(\d{1,18}))", wanted or ""):
            start = int(found[1]) if found[1] else max(0, end - int(found[3]))
            end = min(end, int(found[2]) + 1) if found[2] else end
            if start >= end:
                return Response(status_code=416, headers={"Content-Range": f"bytes */{self.size}"})
            headers["Content-Range"] = f"bytes {start}-{end - 1}/{self.size}"
        headers["Content-Length"] = str(end - start)
        return StreamingResponse(self.read(start, end), 206 if found else 200, headers, "audio/wav")
