"""Wide convolutions with fewer multiplications, by Winograd's method. The flow is made of them.

Four outputs of a filter five steps long take 8 multiplications instead of 20: the filter and the sound are
both taken at eight points, as polynomials are, and multiplied there.
"""

import numpy as np
from numpy.typing import NDArray

from skywave._speech.rewriting.graph import Convolution, Draft

_OUTPUTS, _WIDTH = 4, 5
# The eighth is at infinity.
_POINTS = (0, 1, -1, 2, -2, 0.5, -0.5)
# With fewer channels, going to the points and back costs more than is saved.
_FEWEST_CHANNELS = 128


def suits(conv: Convolution) -> bool:
    outputs, inputs, width = conv.weights.shape
    return width == _WIDTH and conv.stride == conv.dilation == 1 and min(inputs, outputs) >= _FEWEST_CHANNELS


def write_convolution(conv: Convolution, sound: str, output: str, draft: Draft) -> None:
    """For one sentence at a time."""
    outputs, _, width = conv.weights.shape
    size = _OUTPUTS + width - 1

    def powers(count: int) -> NDArray[np.float64]:
        return np.vstack([np.vander(_POINTS, count, increasing=True), np.eye(count)[-1]])

    windows = np.linalg.inv(powers(size)).T.astype(np.float32)[:, None, None]
    filters = np.einsum("pw,oiw->poi", powers(width), conv.weights).astype(np.float32)
    pads = [0, conv.pads[0], 0, conv.pads[1] + _OUTPUTS - 1]
    at_points = draft.add(
        "Conv", draft.add("Unsqueeze", sound, [1]), windows, strides=[1, _OUTPUTS], pads=pads
    )
    products = draft.add("Reshape", draft.add("MatMul", filters, at_points), [size, -1])
    samples = draft.add("Gemm", products, powers(_OUTPUTS).astype(np.float32), transA=1)
    length = draft.add(
        "Add", draft.add("Gather", draft.add("Shape", sound), [2]), [sum(conv.pads) - width + 1]
    )
    trimmed = draft.add("Slice", draft.add("Reshape", samples, [1, outputs, -1]), [0], length, [2])
    bias = np.zeros(outputs, np.float32) if conv.bias is None else conv.bias
    draft.add("Add", trimmed, bias[:, None], named=output)
