"""Cards as folders, as FAT images and in memory."""

import hashlib
import subprocess
from pathlib import Path

from _skyradio import card
from skywave._radio.sync.sync import sync_volume
from skywave._radio.sync.tables import clip_name, read_tables
from skywave._radio.sync.volume import CardFullError
from tests.support.programs import find_program

ON_BOARD = Path(__file__).parent / "on_board"
# MicroPython's formatter chooses FAT32 above 2 GB. The image is sparse.
FAT32_MEGABYTES = 4096


class MemoryCard:
    """A Volume of a given size. `watch` is called after every change."""

    def __init__(self, capacity=10**12, bytes_per_second=None):
        self.capacity, self.bytes_per_second = capacity, bytes_per_second
        self.files, self.slots, self.written = {}, [b"", b""], []
        self.playing, self.report = None, []
        self.watch = lambda: None

    def states(self):
        return list(self.slots)

    def reported(self):
        return list(self.report)

    def begin(self):
        pass

    def space(self):
        return 512, self.capacity - sum(-(-len(data) // 512) * 512 for data in self.files.values())

    def listing(self):
        return {name: len(data) for name, data in self.files.items()}

    def read(self, name):
        return self.files.get(name, b"")

    def write(self, name, data, start, advance):
        if self.capacity < 10**12 and len(data) - len(self.read(name)) > self.space()[1]:
            raise CardFullError
        self.files[name] = self.read(name)[:start] + data[start:]
        self.written.append((name, start))
        self.watch()

    def is_intact(self, name):
        return hashlib.sha256(self.read(name)).digest()[:6] == name[:6]

    def remove(self, name):
        if name != self.playing:
            self.files.pop(name, None)
            self.watch()
        return name != self.playing

    def commit(self, sector):
        self.slots[card.STATE.unpack(sector).generation % 2] = sector
        self.watch()

    def clear_report(self):
        self.report = []

    def save(self, folder):
        files = {card.path_of(name): data for name, data in self.files.items()}
        files |= dict(zip(card.STATE_FILES, self.slots, strict=True)) | {card.REPORT_FILE: bytes(512)}
        for path, data in files.items():
            (folder / card.FOLDER / path).parent.mkdir(parents=True, exist_ok=True)
            (folder / card.FOLDER / path).write_bytes(data)
        return folder


def channels_on(volume):
    states = card.valid_states(volume.states())
    return read_tables(states[0], volume.read) if states else []


def make_card(folder, programme, now=None):
    """As a sync would leave it, without waiting for the disk."""
    memory = MemoryCard()
    sync_volume(programme, memory, now=now or programme.channels[0].hours[0].hour)
    return memory.save(folder)


def clip_on_card(folder, clip):
    return folder / card.FOLDER / card.path_of(clip_name(clip))


def _fat_tool(*arguments):
    command = [find_program("micropython"), ON_BOARD / "fat_tool.py", *arguments]
    return subprocess.run(command, capture_output=True, text=True, check=True).stdout


def make_image(path, folder=None, megabytes=FAT32_MEGABYTES):
    with path.open("wb") as file:
        file.truncate(int(megabytes * 2**20))
    _fat_tool("format", path)
    if folder:
        put_in_image(path, folder)
    return path


def put_in_image(path, folder):
    _fat_tool("put", path, folder)


def contents(place):
    """The hash of each file in a folder or an image, but for the three that record a card's history."""
    if place.is_dir():
        files = (file for file in place.rglob("*") if file.is_file())
        found = {f.relative_to(place).as_posix(): hashlib.sha256(f.read_bytes()).hexdigest() for f in files}
    else:
        found = dict(line.split() for line in _fat_tool("hash", place).splitlines())
    history = [f"{card.FOLDER}/{name}" for name in (*card.STATE_FILES, card.REPORT_FILE)]
    return {path: digest for path, digest in found.items() if path not in history}


def sector_of(image, data):
    """Where those bytes are in the first 64 MB of an image."""
    with image.open("rb") as file:
        return file.read(64 * 2**20).index(data) // 512
