"""Runs on the stand-in board: what firmware that ignores the hardware's ways would meet."""

import sys
import time

import esp32
import machine
from board import world

found = {"year": time.gmtime(time.time())[0]}

machine.RTC()
i2s = machine.I2S(0, mode=machine.I2S.TX, bits=16, format=machine.I2S.MONO, rate=32_000, ibuf=8192)
for _ in range(32):
    i2s.write(bytes(2000), 0, 2000)
found["blocked_ms"] = world.now_us // 1000
before = time.ticks_ms()
time.sleep_ms(5000)
found["ticks_wrapped"] = time.ticks_ms() < before
i2s.ready()
found["taken"] = sum(i2s.write(bytes(2000), 0, 2000) for _ in range(8))

time.sleep_ms(20)
i2s.write(b"loud" * 500, 0, 2000)
with open("memory.json", "w") as file:
    file.write("{}")
nvs = esp32.NVS("careless")
for number in range(126):
    nvs.set_i32("position", number)

try:
    machine.UART(0, baudrate=115_200)
except OSError:
    found["uart_raised"] = True

try:
    found["hoard"] = len(bytearray(73_000))
except MemoryError:
    found["hoard"] = 0

world.tell("waiting")
try:
    while True:
        time.sleep_ms(100)
        sys.stdin.ready()
except KeyboardInterrupt:
    world.tell("found", **found)
