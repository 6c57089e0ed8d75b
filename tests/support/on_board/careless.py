"""Runs on the stand-in board: what firmware that ignores the hardware's ways would meet."""

import sys
import time

import machine
from board import world

found = {"year": time.gmtime(time.time())[0]}

i2s = machine.I2S(0, mode=machine.I2S.TX, bits=16, format=machine.I2S.MONO, rate=32_000, ibuf=8192)
for _ in range(32):
    i2s.write(bytes(2000), 0, 2000)
found["blocked_ms"] = world.now_us // 1000
before = time.ticks_ms()
time.sleep_ms(5000)
found["ticks_wrapped"] = time.ticks_ms() < before
i2s.ready()
found["taken"] = sum(i2s.write(bytes(2000), 0, 2000) for _ in range(8))

try:
    found["hoard"] = len(bytearray(101_000))
except MemoryError:
    found["hoard"] = 0

world.tell("waiting")
try:
    while True:
        time.sleep_ms(100)
        sys.stdin.ready()
except KeyboardInterrupt:
    world.tell("found", **found)
