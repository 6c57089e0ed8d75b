"""A whole voice."""

import onnx

from skywave._speech.rewriting import winograd
from skywave._speech.rewriting.decoder import stage_from, write_stage
from skywave._speech.rewriting.graph import Draft, Source


def rewritten(model: onnx.ModelProto) -> onnx.ModelProto:
    """What it does not recognise stays as it is."""
    source = Source(model.graph)
    draft = Draft(source)
    draft.constants += model.graph.initializer
    replaced: set[str] = set()
    for node in source.nodes:
        if node.output[0] in replaced:
            continue
        if stage := stage_from(node, source):
            write_stage(stage, draft)
            replaced.update(each.output[0] for each in stage.nodes)
        elif node.op_type == "Conv" and (conv := source.convolution(node)) and winograd.suits(conv):
            winograd.write_convolution(conv, node.input[0], node.output[0], draft)
        else:
            draft.nodes.append(node)
    graph = draft.graph(model.graph.input, model.graph.output)
    return onnx.helper.make_model(graph, opset_imports=model.opset_import, ir_version=model.ir_version)
