"""A trained network as the bytes of an ONNX file. Needs torch."""

import io
from collections.abc import Mapping, Sequence

import numpy as np
import onnx
import torch
from onnx import numpy_helper


def exported(
    network: torch.nn.Module, inputs: Mapping[str, torch.Tensor], outputs: Sequence[str], *, free: Sequence[str]
) -> bytes:
    """`inputs` are examples. The inputs and outputs named in `free` may have any height and width."""
    file = io.BytesIO()
    torch.onnx.export(
        network.eval(),
        tuple(inputs.values()),
        file,
        input_names=list(inputs),
        output_names=list(outputs),
        dynamic_axes={name: {2: "height", 3: "width"} for name in free},
        dynamo=False,
    )
    return _halved(onnx.load_from_string(file.getvalue())).SerializeToString()


def _halved(model: onnx.ModelProto) -> onnx.ModelProto:
    """With the weights in 16 bits, to keep the wheel small. They are widened again as the network is loaded."""
    for weights in model.graph.initializer:
        if weights.data_type == onnx.TensorProto.FLOAT and len(weights.dims) > 1:
            name = weights.name
            weights.CopyFrom(numpy_helper.from_array(numpy_helper.to_array(weights).astype(np.float16), f"{name}.half"))
            model.graph.node.insert(0, onnx.helper.make_node("Cast", [weights.name], [name], to=onnx.TensorProto.FLOAT))
    return model
