"""For the streams: a clock to set, an internet radio, a real Icecast, and ways to compare sound."""

import io
import os
import socket
import subprocess
import time
from pathlib import Path

import av
import numpy as np

from skywave._broadcast.changes.airing import Airing, words_digest
from skywave._music.library import music_clips
from skywave._records.programme import Channel, Programme
from skywave._store.journal import Journal
from skywave._store.ledger import Ledger, Voiced
from tests.support.programs import find_program
from tests.support.studio import PATIENCE_SECONDS

RATE = 32_000
BYTES_PER_SECOND = 12_000


class Clock:
    """The time of day for processes that are started with its `env`."""

    def __init__(self, folder, moment):
        self._file = Path(folder) / "clock-shift"
        paths = [str(Path(__file__).with_name("shifted_clock")), os.environ.get("PYTHONPATH")]
        self.env = {"CLOCK_SHIFT_FILE": str(self._file), "PYTHONPATH": os.pathsep.join(filter(None, paths))}
        self.set(moment)

    def set(self, moment):
        self._shift = moment - time.time()
        self._file.with_suffix(".new").write_text(str(self._shift))
        self._file.with_suffix(".new").replace(self._file)

    def now(self):
        return time.time() + self._shift


def repeat_sound(station, hours):
    """Gives hours that have scripts the first voiced hour's sound, which is far quicker than voicing them."""
    with Journal.of(station) as journal:
        ledger = Ledger(journal, station.dj().id)
        airing, (first, *_) = Airing(station, station.dj(), ledger), ledger.voiced().values()
        for hour in hours:
            layout = first.layout.model_copy(update={"hour": hour})
            ledger.add_voiced(Voiced(layout, first.engine, words_digest(airing.segments(hour))))


def programme_of(station):
    """As it stands, with nothing voiced again."""
    dj = station.dj()
    with Journal.of(station) as journal:
        hours = tuple(each.layout for each in Ledger(journal, dj.id).voiced().values())
    channel = Channel(id=dj.id, name=dj.name, hours=hours, music=tuple(music_clips(station, dj)))
    names = {"station_id": "test", "station_name": "Test", "timezone": station.settings.timezone}
    return Programme(**names, channels=(channel,), clip_folder=station.clip_folder)


def eventually(check):
    deadline = time.monotonic() + PATIENCE_SECONDS
    while not (found := check()):
        assert time.monotonic() < deadline, "It never came true."
        time.sleep(0.1)
    return found


class InternetRadio:
    """As simple as the hardware kind: it knows nothing of chunks or cookies. Use it in a `with`."""

    def __init__(self, port, path, *headers, method="GET", version="1.0"):
        self._socket = socket.create_connection(("127.0.0.1", port), PATIENCE_SECONDS)
        self._socket.sendall("\r\n".join([f"{method} {path} HTTP/{version}", *headers, "", ""]).encode())
        self.file = self._socket.makefile("rb")
        self.status = int(self.file.readline().split()[1])
        lines = (line.decode().partition(":") for line in iter(self.file.readline, b"\r\n"))
        self.headers = {name.lower(): value.strip() for name, _, value in lines}
        self.mp3, self.titles = b"", []

    def __enter__(self):
        return self

    def __exit__(self, *_):
        self.file.close()
        self._socket.close()

    def hear(self, seconds):
        """At least that much more."""
        wanted, every = len(self.mp3) + seconds * BYTES_PER_SECOND, int(self.headers.get("icy-metaint", 0))
        while len(self.mp3) < wanted:
            more = self.file.read(every or 1200)
            assert more, "The stream ended."
            self.mp3 += more
            if every and (text := self.file.read(16 * self.file.read(1)[0]).rstrip(b"\0").decode()):
                self.titles.append(text.partition("StreamTitle='")[2].partition("';")[0])

    def hear_until(self, title):
        eventually(lambda: self.hear(1) or title in self.titles)

    def samples(self):
        with av.open(io.BytesIO(self.mp3), format="mp3") as container:
            packets = [packet for packet in container.demux() if packet.size][:-1]
            return 32768 * np.concatenate([frame.to_ndarray()[0] for p in packets for frame in p.decode()])


def place_of(piece, whole, earliest, latest):
    """Where in `whole` the piece fits best, and how alike they are there, up to 1.

    It looks only between those seconds, since tunes repeat their bars.
    """
    first = round(earliest * RATE)
    piece, whole = piece.astype(float), whole[first : round(latest * RATE) + len(piece)].astype(float)
    size = 1 << (len(whole) + len(piece)).bit_length()
    products = np.fft.irfft(np.fft.rfft(whole, size) * np.fft.rfft(piece, size).conj())
    energy = np.concatenate([[0], np.cumsum(whole**2)])
    scale = np.sqrt((energy[len(piece) :] - energy[: -len(piece)]) * (piece @ piece)) + 1
    likeness = products[: len(scale)] / scale
    return (first + likeness.argmax()) / RATE, likeness.max()


class Icecast:
    """Debian's, on loopback. Use it in a `with`."""

    PASSWORD = "sésame: open"

    def __init__(self, folder):
        with socket.create_server(("127.0.0.1", 0)) as spare:
            self.port = spare.getsockname()[1]
        # It refuses to run as root.
        owner = "<changeowner><user>nobody</user><group>nogroup</group></changeowner>" * (os.getuid() == 0)
        self._settings = Path(folder) / "icecast.xml"
        self._settings.write_text(
            f"""<icecast><hostname>localhost</hostname>
            <authentication><source-password>{self.PASSWORD}</source-password></authentication>
            <listen-socket><port>{self.port}</port><bind-address>127.0.0.1</bind-address></listen-socket>
            <paths><webroot>/usr/share/icecast2/web</webroot><adminroot>/usr/share/icecast2/admin</adminroot>
            </paths><logging><accesslog>-</accesslog><errorlog>-</errorlog></logging>
            <security>{owner}</security></icecast>""",
            encoding="utf-8",
        )

    def __enter__(self):
        quiet = {"stdout": subprocess.DEVNULL, "stderr": subprocess.DEVNULL}
        self._process = subprocess.Popen([find_program("icecast2"), "-c", self._settings], **quiet)
        return self

    def __exit__(self, *_):
        self._process.kill()
        self._process.wait()

    def tune_in(self, mount):
        def radio():
            try:
                found = InternetRadio(self.port, mount, "Icy-MetaData: 1")
            except ConnectionError:
                return None
            return found if found.status == 200 else found.__exit__()

        return eventually(radio)
