"""Our files in other people's tools."""

import csv

import numpy as np
import onnxruntime
import pytest
import torch
from tensorboard.backend.event_processing.event_accumulator import EventAccumulator

import pitwall
from pitwall._binary import run_json
from pitwall.torch import Policy

RACES = [{"game": "heat"}, {"garage": "mixed"}, {"game": "formula"}]


def record(driver, options):
    """64 decisions from all through some races, and what Go's network makes of each."""
    with pitwall.SelfPlayEnv(64, **options) as env:
        decisions, rng = env.reset(1), np.random.default_rng(1)
        for _ in range(137):
            decisions, _ = env.step(decisions.legal[range(64), rng.integers(decisions.counts)])
        return decisions, [
            env._engine.ask("advise", row=row, seat=int(decisions.seats[row]), driver=str(driver)) for row in range(64)
        ]


def assert_same(advice, logits, values, wins):
    for want, row, value, win in zip(advice, logits, values, wins, strict=True):
        count = len(want["Logits"])
        expected = [*want["Logits"], want["Value"], want["Win"]]
        # A champion's logits pass 100, where float32 itself steps by nearly 1e-5.
        np.testing.assert_allclose([*row[:count], value, win], expected, rtol=1e-6, atol=1e-4)
        assert (row[count:] == -1e9).all()


def assert_same_in_torch(policy, driver, options):
    d, advice = record(driver, options | {"encoding": policy.encoding.name})
    with torch.no_grad():
        logits, value, win = policy(*map(torch.as_tensor, (d.features, d.tags, d.counts)))
    assert_same(advice, logits.numpy(), value.numpy(), win.sigmoid().numpy())


@pytest.mark.parametrize("options", RACES)
def test_torch_gives_our_logits(options):
    assert_same_in_torch(Policy.load("champion", **options), "champion", options)


@pytest.mark.parametrize("batch", [1, 64])
@pytest.mark.parametrize("options", RACES)
def test_onnxruntime_gives_our_logits(options, batch, tmp_path):
    flags = [f"--{key}={value}" for key, value in options.items()]
    run_json("export", "--driver=champion", "--format=onnx", f"--out={tmp_path}/champion.onnx", *flags)
    session = onnxruntime.InferenceSession(tmp_path / "champion.onnx")
    d, advice = record("champion", options | {"encoding": session.get_modelmeta().custom_metadata_map["encoding"]})
    inputs = {"features": d.features, "tags": d.tags, "mask": np.arange(d.tags.shape[1]) < d.counts[:, None]}
    for first in range(0, 64, batch):
        rows = slice(first, first + batch)
        assert_same(advice[rows], *session.run(["logits", "value", "win"], {name: part[rows] for name, part in inputs.items()}))


def test_torch_weights_come_back_as_a_driver(game, tmp_path):
    torch.manual_seed(1)
    policy, path = Policy(pitwall.SelfPlayEnv(1, game=game).encoding, [40, 24]), tmp_path / "mine.safetensors"
    torch.nn.init.normal_(policy.head.weight)
    policy.save(path)
    assert_same_in_torch(Policy.load(path), path, {"game": game})
    assert run_json("eval", f"--driver=search:{path}@8", "--races=1", "--laps=1")["races"] == 1
    assert run_json(
        "train", f"--from={path}", f"--out={tmp_path}/run", "--steps=1", "--set=score.final_races=0", "--set=score.races=1"
    )
    with pytest.raises(FileExistsError):
        policy.save(path)
    data = path.read_bytes()
    for damaged in (data[:-4], data[:-1] + bytes([data[-1] ^ 1]), b"text"):
        path.write_bytes(damaged)
        with pytest.raises(ValueError, match=r"mine\.safetensors cannot be read"):
            Policy.load(path)


def test_a_python_policy_scores_as_its_twin_in_go(game):
    options = {"game": game, "matches": ["racer"], "races": 22}
    policy = Policy.load("champion", game=game)
    score = pitwall.evaluate(policy.act, encoding=policy.encoding.name, **options)
    assert score == pitwall.evaluate("champion", **options) and 1 < score["racer"].mean_place < 4
    with pytest.raises(pitwall.MaskedActionError):
        pitwall.evaluate(lambda d: d.mask.argmin(1), **options)


def test_tensorboard_reads_a_resumed_run(tmp_path):
    for steps in (20_000, 60_000):
        run_json("train", f"--out={tmp_path}", "--resume", f"--steps={steps}", "--set=score.final_races=0", "--set=score.races=6")
    with (tmp_path / "metrics.csv").open() as file:
        rows = {int(row["steps"]): row for row in csv.DictReader(file)}
    events = EventAccumulator(str(tmp_path)).Reload()
    assert len(events.Scalars("win_rate_legend")) >= 2
    steps = [event.step for event in events.Scalars("entropy")]
    assert steps == sorted(set(steps)) and steps[-1] == max(rows)
    assert [e.value for e in events.Scalars("entropy")] == pytest.approx([float(rows[step]["entropy"]) for step in steps])
