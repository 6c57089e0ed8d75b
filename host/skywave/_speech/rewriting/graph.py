"""Reading an ONNX graph, and writing a new one beside it."""

from collections.abc import Iterator, Sequence
from itertools import count
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray
from onnx import GraphProto, NodeProto, TensorProto, ValueInfoProto, helper, numpy_helper


class Convolution(NamedTuple):
    """One along time, over all channels."""

    weights: NDArray[np.float32]
    bias: NDArray[np.float32] | None
    stride: int
    dilation: int
    pads: tuple[int, int]

    @property
    def span(self) -> int:
        return int((self.weights.shape[2] - 1) * self.dilation + 1)


class Source:
    def __init__(self, graph: GraphProto) -> None:
        self.nodes = list(graph.node)
        self.outputs = [output.name for output in graph.output]
        self.constants = {tensor.name: tensor for tensor in graph.initializer} | {
            node.output[0]: node.attribute[0].t
            for node in self.nodes
            if node.op_type == "Constant" and node.attribute[0].name == "value"
        }
        self.new_names: Iterator[str] = (f"skywave/{number}" for number in count())

    def array(self, name: str) -> NDArray[Any] | None:
        return numpy_helper.to_array(self.constants[name]) if name in self.constants else None

    def convolution(self, node: NodeProto) -> Convolution | None:
        if node.op_type not in ("Conv", "ConvTranspose") or not self.constants.keys() >= set(node.input[1:]):
            return None
        given, (weights, bias, *_) = attributes(node), [*map(self.array, node.input[1:]), None]
        is_plain = given.get("group", 1) == 1 and given.get("auto_pad", b"NOTSET") == b"NOTSET"
        is_plain &= "output_shape" not in given and not any(given.get("output_padding", []))
        if not is_plain or weights is None or weights.ndim != 3 or weights.dtype != np.float32:
            return None
        left, right = given.get("pads", (0, 0))
        (stride,), (dilation,) = given.get("strides", [1]), given.get("dilations", [1])
        return Convolution(weights, bias, stride, dilation, (left, right))


class Draft:
    def __init__(self, source: Source) -> None:
        self.source = source
        self.nodes: list[NodeProto] = []
        self.shapes: list[ValueInfoProto] = []
        self.constants: list[TensorProto] = []

    def add(self, operator: str, *inputs: Any, named: str = "", **settings: Any) -> str:
        """An input is a name, an array or whole numbers. Returns the name of the output."""
        names = [self._name_of(each) for each in inputs if each is not None]
        named = named or next(self.source.new_names)
        self.nodes.append(helper.make_node(operator, names, [named], **settings))
        return named

    def graph(self, inputs: Sequence[ValueInfoProto], outputs: Sequence[ValueInfoProto]) -> GraphProto:
        """With only the nodes and constants that the outputs need."""
        used, kept = {output.name for output in outputs}, []
        for node in reversed(self.nodes):
            if used.intersection(node.output):
                kept.append(node)
                used.update(reads(node))
        constants = [tensor for tensor in self.constants if tensor.name in used]
        shapes = [shape for shape in self.shapes if shape.name in used]
        return helper.make_graph(kept[::-1], "voice", inputs, outputs, constants, value_info=shapes)

    def _name_of(self, operand: Any) -> str:
        if isinstance(operand, str):
            return operand
        array = np.asarray(operand, None if isinstance(operand, np.ndarray) else np.int64)
        self.constants.append(numpy_helper.from_array(array, next(self.source.new_names)))
        return str(self.constants[-1].name)


def reads(node: NodeProto) -> list[str]:
    inner = (each for attribute in node.attribute for each in attribute.g.node)
    return [*node.input, *(name for each in inner for name in reads(each))]


def attributes(node: NodeProto) -> dict[str, Any]:
    return {attribute.name: helper.get_attribute_value(attribute) for attribute in node.attribute}
