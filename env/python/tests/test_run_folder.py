"""A run folder in other people's tools."""

import json
import shutil
from pathlib import Path

from safetensors.numpy import load_file
from tensorboard.backend.event_processing.plugin_event_accumulator import EventAccumulator

from pitwall._binary import run_json

SMALL = ["hidden=8", "races=4", "rollout=256", "minibatch=128", "score={every: 1ns, races: 1, against: alone, final_races: 0}"]


def train(folder: Path, *flags: str) -> None:
    run_json("train", f"--out={folder}", "--laps=1", "--threads=1", *(f"--set={key}" for key in SMALL), *flags)


def test_an_open_tensorboard_follows_resumes_and_force(tmp_path: Path) -> None:
    run, state = tmp_path / "run", tmp_path / "state"
    train(run, "--steps=512")
    board = EventAccumulator(str(run))

    def steps() -> list[int]:
        return [event.step for event in board.Reload().Tensors("entropy")]

    assert steps() == [256, 512]
    shutil.copy(run / "resume.safetensors", state)
    train(run, "--resume", "--steps=1024")
    assert steps() == [256, 512, 768, 1024]
    shutil.copy(state, run / "resume.safetensors")  # as if it was killed before those were saved
    train(run, "--resume", "--steps=768")
    assert steps() == [256, 512, 768]
    train(run, "--force", "--steps=256")
    assert steps() == [256]


def test_safetensors_loads_the_state(tmp_path: Path) -> None:
    train(tmp_path, "--steps=512")
    state = load_file(tmp_path / "resume.safetensors")
    assert json.loads(state["run"].tobytes())["steps"] == 512
    assert state["weights.hidden.0.bias"].shape == (8,)
