"""The IMA-ADPCM decoder: the only native code."""

from array import array

import micropython

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any

    ptr8: Any
    ptr16: Any
    ptr32: Any

UNITY = 1 << 14


def _differences() -> "array[int]":
    """The size of each change, by step index * 8 + the code's low three bits."""
    steps = (
        7, 8, 9, 10, 11, 12, 13, 14, 16, 17, 19, 21, 23, 25, 28, 31, 34, 37, 41, 45, 50, 55, 60, 66, 73,
        80, 88, 97, 107, 118, 130, 143, 157, 173, 190, 209, 230, 253, 279, 307, 337, 371, 408, 449, 494,
        544, 598, 658, 724, 796, 876, 963, 1060, 1166, 1282, 1411, 1552, 1707, 1878, 2066, 2272, 2499,
        2749, 3024, 3327, 3660, 4026, 4428, 4871, 5358, 5894, 6484, 7132, 7845, 8630, 9493, 10442, 11487,
        12635, 13899, 15289, 16818, 18500, 20350, 22385, 24623, 27086, 29794, 32767,
    )  # fmt: skip
    table = array("H", range(89 * 8))
    for at in range(89 * 8):
        step = steps[at >> 3]
        table[at] = (step >> 3) + (at >> 2 & 1) * step + (at >> 1 & 1) * (step >> 1) + (at & 1) * (step >> 2)
    return table


_DIFFERENCES = _differences()


@micropython.viper
def decode(block: object, samples: object, odd: int, swap: int, gain_from: int, gain_to: int):  # type: ignore[no-untyped-def]
    """Write a block's 1,017 samples from place `odd` on, with pairs exchanged if `swap` is 1.

    The gain moves evenly between the two given, which are at most UNITY.
    """
    source = ptr8(block)
    out = ptr16(samples)
    table = ptr16(_DIFFERENCES)
    value = ((source[0] | (source[1] << 8)) ^ 0x8000) - 0x8000
    row = source[2] << 3
    if row > 704:  # Viper checks no bounds.
        row = 704
    gain = gain_from << 10
    slope = gain_to - gain_from
    out[odd ^ swap] = (value * gain_from) >> 14
    at = 0
    while at < 1016:
        code = source[4 + (at >> 1)] >> ((at & 1) << 2)
        size = code & 7
        if code & 8:
            value -= table[row + size]
            if value < -32768:
                value = -32768
        else:
            value += table[row + size]
            if value > 32767:
                value = 32767
        if size < 4:
            if row:
                row -= 8
        else:
            row += (size - 3) << 4
            if row > 704:
                row = 704
        at += 1
        gain += slope
        out[(at + odd) ^ swap] = (value * (gain >> 10)) >> 14
