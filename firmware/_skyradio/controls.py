"""The knob, the button and the status light. Each is optional, and none allocates."""

import time

from machine import ADC, Pin

TYPE_CHECKING = False
if TYPE_CHECKING:
    from _skyradio.settings import Settings


NOTHING, PRESS, HOLD = 0, 1, 2
_HOLD_MS = 1200
_BOUNCE_MS = 30
# One bit for each eighth of a second, in a cycle of two seconds.
LIGHT_OFF, LIGHT_ON_AIR, LIGHT_STAND_IN, LIGHT_FAULT, LIGHT_SYNC = 0, 0xFFFF, 0xFFFC, 0x0F0F, 0x5555


class Controls:
    def __init__(self, settings: "Settings") -> None:
        knob, button, light = (settings.pins.get(name) for name in ("knob", "button", "led"))
        self._knob = None if knob is None else ADC(Pin(knob), atten=ADC.ATTN_11DB)
        self._button = None if button is None else Pin(button, Pin.IN, Pin.PULL_UP)
        self._light = None if light is None else Pin(light, Pin.OUT, value=0)
        self._smoothed = self._knob.read_u16() if self._knob else 0
        self._settled = -65_535
        self._down = self._handled = self.is_pressed()
        self._changed_at = time.ticks_ms()

    def is_pressed(self) -> bool:
        return self._button is not None and not self._button.value()

    def knob(self) -> int:
        """The knob's place from 0 to 100 if it has been turned, and otherwise -1."""
        if self._knob is None:
            return -1
        self._smoothed += (self._knob.read_u16() - self._smoothed) // 8
        if abs(self._smoothed - self._settled) < 1300:  # The converter's noise is not a turn.
            return -1
        self._settled = self._smoothed
        return max(0, min(100, (self._smoothed - 1500) // 620))

    def button(self) -> int:
        now = time.ticks_ms()
        lasted = time.ticks_diff(now, self._changed_at)
        if self.is_pressed() != self._down:
            self._down, self._changed_at = not self._down, now
            if self._down:
                self._handled = False
            elif lasted >= _BOUNCE_MS and not self._handled:
                return PRESS
        elif self._down and lasted >= _HOLD_MS and not self._handled:
            self._handled = True
            return HOLD
        return NOTHING

    def show(self, pattern: int, ms: int) -> None:
        if self._light:
            self._light.value(pattern >> (ms // 125 & 15) & 1)
