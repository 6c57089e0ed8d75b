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

_STEPS = array("H", (
    7, 8, 9, 10, 11, 12, 13, 14, 16, 17, 19, 21, 23, 25, 28, 31, 34, 37, 41, 45, 50, 55, 60, 66, 73,
    80, 88, 97, 107, 118, 130, 143, 157, 173, 190, 209, 230, 253, 279, 307, 337, 371, 408, 449, 494,
    544, 598, 658, 724, 796, 876, 963, 1060, 1166, 1282, 1411, 1552, 1707, 1878, 2066, 2272, 2499,
    2749, 3024, 3327, 3660, 4026, 4428, 4871, 5358, 5894, 6484, 7132, 7845, 8630, 9493, 10442, 11487,
    12635, 13899, 15289, 16818, 18500, 20350, 22385, 24623, 27086, 29794, 32767,
))  # fmt: skip


@micropython.viper
def decode(block: object, samples: object, odd: int, swap: int, gain_from: int, gain_to: int):  # type: ignore[no-untyped-def]
    """Write a block's 1,017 samples from place `odd` on, with pairs exchanged if `swap` is 1.

    The gain moves evenly between the two given, which are at most UNITY.
    """
    source = ptr8(block)
    out = ptr16(samples)
    steps = ptr16(_STEPS)
    value = ((source[0] | (source[1] << 8)) ^ 0x8000) - 0x8000
    index = source[2]
    if index > 88:  # Viper checks no bounds.
        index = 88
    gain = gain_from << 10
    slope = gain_to - gain_from
    out[odd ^ swap] = (value * gain_from) >> 14
    at = 0
    while at < 1016:
        code = source[4 + (at >> 1)] >> ((at & 1) << 2)
        step = steps[index]
        change = step >> 3
        if code & 1:
            change += step >> 2
        if code & 2:
            change += step >> 1
        if code & 4:
            change += step
            index += ((code & 3) + 1) << 1
            if index > 88:
                index = 88
        elif index:
            index -= 1
        if code & 8:
            value -= change
            if value < -32768:
                value = -32768
        else:
            value += change
            if value > 32767:
                value = 32767
        at += 1
        gain += slope
        out[(at + odd) ^ swap] = (value * (gain >> 10)) >> 14
