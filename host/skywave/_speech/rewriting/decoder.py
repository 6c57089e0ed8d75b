"""The decoder's stages, each of which multiplies the rate and then filters. They are most of the work.

onnxruntime's fast convolutions, which keep channels in blocks, are only for images, so a stage works on an
image one row high. And it works on a stretch at a time, short enough to stay in the processor's cache.
"""

from dataclasses import dataclass
from typing import Any

import numpy as np
from onnx import NodeProto, TensorProto, ValueInfoProto, helper

from skywave._speech.rewriting.graph import Convolution, Draft, Source, attributes, reads

# The numbers in each of a stretch's tensors. A few such tensors must fit the second-level cache.
_STRETCH_SIZE = 65536
# A stretch is worked out with a margin on each side, and is at least this many margins long.
_FEWEST_MARGINS = 20


@dataclass(frozen=True)
class Stage:
    upsampling: Convolution
    nodes: list[NodeProto]
    """The first is the upsampling."""
    output: str
    reach: int
    """How many of its input's steps on each side can affect a sample."""


def stage_from(first: NodeProto, source: Source) -> Stage | None:
    """None unless it keeps to what can be done a stretch at a time."""
    up = source.convolution(first) if first.op_type == "ConvTranspose" else None
    if (
        not up
        or up.dilation > 1
        or up.span % up.stride
        or up.span - sum(up.pads) != up.stride
        or not up.pads[1]
    ):
        return None
    reaches, nodes, needed = {first.output[0]: up.span}, [first], set(source.outputs)
    for node in source.nodes:
        inner = [reaches[name] for name in node.input if name in reaches]
        if inner and (reach := _reach(node, len(inner), source)) is not None:
            reaches[node.output[0]] = max(inner) + reach
            nodes.append(node)
        else:
            needed.update(reads(node))
    exits = list(needed.intersection(reaches))
    return Stage(up, nodes, exits[0], -(-reaches[exits[0]] // up.stride)) if len(exits) == 1 else None


def _reach(node: NodeProto, inner_inputs: int, source: Source) -> int | None:
    if node.op_type == "Conv" and (conv := source.convolution(node)):
        return max(conv.pads) if conv.stride == 1 and sum(conv.pads) == conv.span - 1 else None
    if node.op_type == "Div":
        divisor = source.array(node.input[1])
        return 0 if divisor is not None and divisor.shape == () and divisor > 0 else None
    return 0 if node.op_type in ("Add", "LeakyRelu", "Tanh") and inner_inputs == len(node.input) else None


def write_stage(stage: Stage, draft: Draft) -> None:
    inputs, outputs, _ = stage.upsampling.weights.shape
    factor, sound = stage.upsampling.stride, stage.nodes[0].input[0]
    steps = max(_STRETCH_SIZE // (outputs * factor), _FEWEST_MARGINS * stage.reach)
    body = Draft(draft.source)
    turn, going, pieces = (next(draft.source.new_names) for _ in range(3))
    first = body.add("Mul", body.add("Reshape", turn, [1]), [steps])
    start = body.add("Max", body.add("Sub", first, [stage.reach]), [0])
    stretch = body.add("Slice", sound, start, body.add("Add", first, [steps + stage.reach]), [2])
    image = body.add("Unsqueeze", stretch, [2])
    body.shapes.append(helper.make_tensor_value_info(image, TensorProto.FLOAT, ["batch", inputs, 1, None]))
    made = body.add("Squeeze", _layers(stage, image, body), [2])
    skipped = body.add("Mul", body.add("Sub", first, start), [factor])
    piece = body.add("Slice", made, skipped, body.add("Add", skipped, [steps * factor]), [2])

    def state(flag: str, sequence: str) -> list[ValueInfoProto]:
        return [
            helper.make_tensor_value_info(flag, TensorProto.BOOL, []),
            helper.make_tensor_sequence_value_info(sequence, TensorProto.FLOAT, None),
        ]

    graph = body.graph(
        [helper.make_tensor_value_info(turn, TensorProto.INT64, []), *state(going, pieces)],
        state(body.add("Identity", going), body.add("SequenceInsert", pieces, piece)),
    )
    length = draft.add("Gather", draft.add("Shape", sound), 2)
    turns = draft.add("Div", draft.add("Add", length, steps - 1), steps)
    gathered = draft.add("Loop", turns, "", draft.add("SequenceEmpty"), body=graph)
    draft.add("ConcatFromSequence", gathered, axis=2, named=stage.output)


def _layers(stage: Stage, image: str, draft: Draft) -> str:
    images: dict[str, str] = {}
    channels: dict[str, int] = {}
    divided: dict[str, tuple[str, Any]] = {}
    for node in stage.nodes:
        name, given = node.output[0], node.input[0]
        conv = draft.source.convolution(node)
        if node is stage.nodes[0]:
            channels[name] = stage.upsampling.weights.shape[1]
            images[name] = _upsampled(image, stage.upsampling, draft)
        elif conv:
            channels[name] = len(conv.weights)
            images[name] = _filtered(images[given], conv, draft)
        elif node.op_type == "LeakyRelu":
            # It has no blocked form of its own, but a convolution takes it in, and a division before it too.
            channels[name] = channels[given]
            source, divisor = divided.get(given, (given, 1))
            scaled = _scaled(images[source], channels[name], 1 / divisor, draft)
            images[name] = draft.add("LeakyRelu", scaled, **attributes(node))
        else:
            channels[name] = channels[given]
            operands = [images.get(each, draft.source.array(each)) for each in node.input]
            images[name] = draft.add(node.op_type, *operands)
            if node.op_type == "Div":
                divided[name] = given, operands[1]
        # A sum joins the convolution before it only if both parts are known to have one shape.
        size: list[str | int] = ["batch", channels[name], 1, f"length of {stage.output}"]
        draft.shapes.append(helper.make_tensor_value_info(images[name], TensorProto.FLOAT, size))
    return images[stage.output]


def _filtered(image: str, conv: Convolution, draft: Draft) -> str:
    outputs, inputs, _ = conv.weights.shape
    shape: dict[str, Any] = {"pads": [0, conv.pads[0], 0, conv.pads[1]], "dilations": [1, conv.dilation]}
    if outputs > 1:
        return draft.add("Conv", image, conv.weights[:, :, None], conv.bias, **shape)
    # One channel costs as much as a whole block, so each is filtered by itself and only their sum pays that.
    image = draft.add("Conv", image, conv.weights.reshape(inputs, 1, 1, -1), group=inputs, **shape)
    return draft.add("Conv", image, np.ones((1, inputs, 1, 1), np.float32), conv.bias)


def _upsampled(image: str, up: Convolution, draft: Draft) -> str:
    """An ordinary convolution makes each step's new samples side by side, and they are then put in line."""
    inputs, outputs, width = up.weights.shape
    taps = width // up.stride
    phases = up.weights.reshape(inputs, outputs, taps, up.stride)[:, :, ::-1].transpose(3, 1, 0, 2)
    bias = None if up.bias is None else np.tile(up.bias, up.stride)
    image = draft.add("Conv", image, phases.reshape(-1, inputs, 1, taps), bias, pads=[0, taps - 1] * 2)
    in_line = draft.add("Reshape", draft.add("Transpose", image, perm=[0, 2, 3, 1]), [0, 1, -1, outputs])
    trimmed = draft.add("Slice", in_line, [up.pads[0]], [-up.pads[1]], [2])
    return _scaled(draft.add("Transpose", trimmed, perm=[0, 3, 1, 2]), outputs, 1, draft)


def _scaled(image: str, channels: int, factor: float, draft: Draft) -> str:
    return draft.add("Conv", image, np.full((channels, 1, 1, 1), factor, np.float32), group=channels)
