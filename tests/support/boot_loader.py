"""An ESP32's serial boot loader on a pty, for the real esptool; and images for it to take."""

import functools
import hashlib
import operator
import os
import random
import select
import struct
import threading
import tty
import zlib

MEM_BEGIN, MEM_END, MEM_DATA, SYNC, WRITE_REG, READ_REG, SPI_PARAMS = 5, 6, 7, 8, 9, 0x0A, 0x0B
CHANGE_BAUD, WRITE_BEGIN, WRITE_DATA, WRITE_END, MD5, SECURITY_INFO = 0x0F, 0x10, 0x11, 0x12, 0x13, 0x14
ERASE_FLASH = 0xD0
INVALID_COMMAND, BAD_CHECKSUM = 5, 7
# The chip's id, where it boots from, and its flash controller's start, opcode and data registers.
CHIPS = {
    "esp32": (0, 0x1000, (0x3FF42000, 0x3FF42024, 0x3FF42080)),
    "esp32s3": (9, 0, (0x60002000, 0x60002020, 0x60002058)),
    "esp32c3": (5, 0, (0x60002000, 0x60002020, 0x60002058)),
}
OLD_BYTE = b"\x5a"


def make_program(chip, size=4000):
    header = struct.pack("<BBBBIB3xHBHH4xB", 0xE9, 1, 2, 0x20, 0x40080000, 0xEE, CHIPS[chip][0], 0, 0, 999, 1)
    code = random.Random(size).randbytes(size)
    body = header + struct.pack("<II", 0x3FFB0000, size) + code
    body += bytes(15 - len(body) % 16) + bytes([checksum(code)])
    return body + hashlib.sha256(body).digest()


def make_image(chip):
    """Laid out as MicroPython's are: boot loader, partition table, application."""
    offset = CHIPS[chip][1]
    partitions = [(1, 2, 0x9000, 0x6000, b"nvs"), (0, 0, 0x10000, 0x1F0000, b"factory")]
    table = b"".join(b"\xaa\x50" + struct.pack("<BBII16s4x", *entry) for entry in partitions)
    image = make_program(chip).ljust(0x8000 - offset, b"\xff") + table
    return image.ljust(0x10000 - offset, b"\xff") + make_program(chip, 40_000)


def checksum(data):
    return functools.reduce(operator.xor, data, 0xEF)


class StandInBootLoader:
    """A pty has no reset line. So a SYNC restarts the loader, and any other talk boots what is in flash.

    `boots` is the port of the board that then answers. Above `max_baud`, written data is damaged.
    """

    def __init__(self, chip, *, boots=None, megabytes=4, max_baud=921_600, registers=None):
        self.chip_id, self.offset, self._spi = CHIPS[chip]
        self.flash = bytearray(OLD_BYTE * (megabytes << 20))
        self.baud = self.top_baud = 115_200
        self._max_baud, self._boots = max_baud, boots
        self._registers = {0x40001000: 0x00F01D83, **(registers or {})}
        self._is_stub = self._is_written = self._closed = False
        self._ours, self._theirs = os.openpty()
        tty.setraw(self._theirs)
        self.serial = os.ttyname(self._theirs)
        self._thread = threading.Thread(target=self._serve, daemon=True)
        self._thread.start()

    def __enter__(self):
        return self

    def __exit__(self, *_):
        self._closed = True
        self._thread.join()
        os.close(self._ours)
        os.close(self._theirs)

    def is_untouched(self):
        return self.flash.count(OLD_BYTE) == len(self.flash)

    def holds_only(self, image):
        return self.flash == (b"\xff" * self.offset + image).ljust(len(self.flash), b"\xff")

    def _serve(self):
        pending = b""
        while not self._closed:
            if select.select([self._ours], [], [], 0.05)[0]:
                pending += os.read(self._ours, 65_536)
            while pending.startswith(b"\xc0") and b"\xc0" in pending[1:]:
                packet, _, pending = pending[1:].partition(b"\xc0")
                self._take(packet.replace(b"\xdb\xdc", b"\xc0").replace(b"\xdb\xdd", b"\xdb"))
            if pending and not pending.startswith(b"\xc0"):
                if self._boots and self._is_written and self.flash[self.offset] == 0xE9:
                    self._relay(pending)
                pending = b""

    def _relay(self, first):
        board = os.open(self._boots, os.O_RDWR | os.O_NOCTTY)
        # The board's wire garbles what is sent at any other rate, and this pty's is what esptool left.
        mode = tty.tcgetattr(board)
        mode[4] = mode[5] = tty.B115200
        tty.tcsetattr(board, tty.TCSANOW, mode)
        os.write(board, first)
        while not self._closed:
            for ready in select.select([self._ours, board], [], [], 0.05)[0]:
                os.write(board if ready == self._ours else self._ours, os.read(ready, 4096))
        os.close(board)

    def _send(self, packet):
        escaped = packet.replace(b"\xdb", b"\xdb\xdd").replace(b"\xc0", b"\xdb\xdc")
        os.write(self._ours, b"\xc0" + escaped + b"\xc0")

    def _answer(self, command, value=0, data=b"", error=0):
        data += bytes([bool(error), error]) + (b"" if self._is_stub else b"\0\0")
        self._send(struct.pack("<BBHI", 1, command, len(data), value) + data)

    def _take(self, packet):
        _, command, _, expected = struct.unpack_from("<BBHI", packet)
        body = packet[8:]
        words = struct.unpack_from(f"<{min(4, len(body) // 4)}I", body)
        is_data = command in (MEM_DATA, WRITE_DATA)
        if is_data and (checksum(body[16:]) != expected or self.baud > self._max_baud):
            self._answer(command, error=BAD_CHECKSUM)
        elif command == SYNC:
            self._is_stub, self.baud = False, 115_200
            for _ in range(8):
                self._answer(command, 0x20120707)
        elif command == READ_REG:
            self._answer(command, self._registers.get(words[0], 0))
        elif command == SECURITY_INFO and self.chip_id:
            self._answer(command, data=struct.pack("<12xII", self.chip_id, 0))
        elif command == MEM_END:
            self._answer(command)
            self._is_stub = True
            self._send(b"OHAI")
        elif command == MD5 and self._is_stub:
            self._answer(command, data=hashlib.md5(self.flash[words[0] : words[0] + words[1]]).digest())
        else:
            self._answer(command, error=0 if self._act(command, words, body[16:]) else INVALID_COMMAND)

    def _act(self, command, words, data):
        if command == WRITE_REG:
            self._write_register(*words[:2])
        elif command == CHANGE_BAUD:
            self.baud = self.top_baud = words[0]
        elif command in (MEM_BEGIN, MEM_DATA, SPI_PARAMS):
            pass
        elif not self._is_stub:
            return False
        elif command == ERASE_FLASH:
            self.flash[:] = b"\xff" * len(self.flash)
        elif command == WRITE_BEGIN:
            self._at, self._inflater = words[3], zlib.decompressobj()
        elif command == WRITE_DATA:
            plain = self._inflater.decompress(data)
            self.flash[self._at : self._at + len(plain)] = plain
            self._at += len(plain)
        elif command == WRITE_END:
            self._is_written = True
        else:
            return False
        return True

    def _write_register(self, address, value):
        start, opcode, data = self._spi
        if address != start:
            self._registers[address] = value
        elif self._registers.get(opcode, 0) & 0xFF == 0x9F:  # The flash chip's maker, type and size.
            self._registers[data] = 0x40EF | (len(self.flash).bit_length() - 1) << 16
