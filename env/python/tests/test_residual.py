"""A network with residual blocks plays alike in PyTorch, Go and ONNX Runtime."""

from pathlib import Path

import numpy as np
import onnxruntime
import torch
from test_files import assert_same, assert_same_in_torch, record

import pitwall
from pitwall._binary import run_json
from pitwall.torch import Policy


def test_residual_blocks_go_from_torch_through_training_to_onnx(tmp_path: Path) -> None:
    torch.manual_seed(1)
    with pitwall.SelfPlayEnv(1) as env:
        policy = Policy(env.encoding, [40, 24], blocks=2)
    torch.nn.init.normal_(policy.head.weight, std=0.1)
    mine, run, model = tmp_path / "mine.safetensors", tmp_path / "run", tmp_path / "mine.onnx"
    policy.save(mine)
    assert_same_in_torch(policy, mine, {})

    settings = "auxiliary_weight=1", "score.final_races=0", "score.races=0"
    run_json("train", f"--from={mine}", f"--out={run}", "--steps=1", *(f"--set={setting}" for setting in settings))
    trained = Policy.load(run)
    assert (len(trained.blocks), trained.auxiliary) == (2, 3)
    assert_same_in_torch(trained, run, {})

    run_json("export", f"--driver={run}", "--format=onnx", f"--out={model}")
    d, advice = record(run, {})
    inputs = {"features": d.features, "tags": d.tags, "mask": np.arange(d.tags.shape[1]) < d.counts[:, None]}
    assert_same(advice, *onnxruntime.InferenceSession(model).run(["logits", "value", "win"], inputs))
