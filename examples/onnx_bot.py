"""A bot that drives with an ONNX model, such as one from pitwall export. It needs only NumPy and ONNX Runtime.

pitwall export --driver champion --out champion.onnx
pitwall eval --driver exec:"python3 examples/onnx_bot.py champion.onnx" --against legend
"""

import json
import sys
from typing import Any

import numpy as np
import onnxruntime

settings = onnxruntime.SessionOptions()
settings.intra_op_num_threads = 1  # Pitwall starts a copy for each of its threads
model = onnxruntime.InferenceSession(sys.argv[1], settings)


def answer(request: dict[str, Any]) -> dict[str, Any]:
    if "features" not in request:
        return {"encoding": model.get_modelmeta().custom_metadata_map["encoding"], "lean": True}
    legal = request["legal"]
    inputs = {
        "features": np.array([request["features"]], np.float32),
        "tags": np.array([[choice["tags"] for choice in legal]], np.uint8),
        "mask": np.ones((1, len(legal)), np.bool_),
    }
    (logits,) = model.run(["logits"], inputs)
    return {"action": legal[logits.argmax()]["action"]}


for request in map(json.loads, sys.stdin):
    if request["type"] == "decide":
        print(json.dumps({"id": request["id"]} | answer(request)), flush=True)
