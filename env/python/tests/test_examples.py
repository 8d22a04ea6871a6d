"""The examples that learn, each for a moment and in this process, which has PyTorch loaded."""

import json
import runpy
import sys
from pathlib import Path

import numpy as np
import pytest

import pitwall
from pitwall._binary import run_json
from pitwall.torch import Policy

EXAMPLES = Path(__file__).parents[1] / "examples"


@pytest.fixture
def run(monkeypatch, tmp_path, capsys):
    def run(name, *arguments):
        monkeypatch.setattr(sys, "argv", [name, *arguments])
        return runpy.run_path(str(EXAMPLES / name)), capsys.readouterr().out

    monkeypatch.chdir(tmp_path)
    return run


def test_ppo(run):
    assert "against five legend" in run("ppo.py", "--minutes=0.001", "--races=6", "--out=ppo.safetensors")[1]
    assert Policy.load("ppo.safetensors").steps >= 256 * 64


def test_maskable_ppo_and_its_policy(run):
    contrib = pytest.importorskip("sb3_contrib", reason="sb3-contrib is not installed")
    found, said = run("maskable_ppo.py", "--minutes=0.02", "--races=6")
    assert "against five legend" in said
    model, seen = found["model"], found["env"].reset()
    model.save("model.zip")
    loaded = contrib.MaskablePPO.load("model.zip")
    actions = loaded.predict(seen, action_masks=found["env"].action_masks(), deterministic=True)[0]
    np.testing.assert_array_equal(actions, model.policy.network.act(seen))
    np.testing.assert_array_equal(loaded.policy.get_distribution(loaded.policy.obs_to_tensor(seen)[0]).mode(), actions)
    with pytest.raises(ValueError, match='observation="tagged"'):
        contrib.MaskablePPO(pitwall.sb3.TagPolicy, pitwall.sb3.VecEnv(1, opponents="legend"))


def test_behaviour_cloning_learns(run):
    run_json("export", "--driver=racer", "--races=20", "--out=racer.npz")
    said = run("behaviour_cloning.py", "racer.npz", "--epochs=2", "--races=6")[1]
    assert float(said.split("epoch 2: agrees with racer in ")[1].split("%")[0]) > 55


def test_the_notebook_runs(run):
    cells, names = json.loads((EXAMPLES / "tour.ipynb").read_text())["cells"], {}
    for cell in cells:
        if cell["cell_type"] == "code":
            exec("".join(cell["source"]), names)
    assert names["difference"].mean_place.high < 0


def test_a_policy_acts_on_tagged_observations():
    with pitwall.RaceEnv(opponents="legend", observation="tagged") as env:
        policy, (seen, _) = Policy(env.encoding), env.reset(seed=1)
        assert env.step(policy.act(seen))[4]["masked_action"] is False
        with pytest.raises(TypeError, match='observation="tagged"'):
            policy.act(seen["features"])
