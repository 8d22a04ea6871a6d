import contextlib
import json
import os
import subprocess
import sys
import time
from pathlib import Path

import psutil
import pytest

from pitwall._binary import binary, run_json

os.environ.update(RAY_ENABLE_WINDOWS_OR_OSX_CLUSTER="0", RAY_USAGE_STATS_ENABLED="0")
CLUSTER = [sys.executable, "-m", "pitwall.cluster"]
QUICK = ["--steps=1", "--set=score.final_races=6", "--set=score.races=6"]
AS_IN_A_SWEEP = ["--threads=1", "--set=score.final_races=0"]  # which plays the final matches itself


@pytest.fixture(scope="module")
def address():
    from ray.cluster_utils import Cluster

    cluster = Cluster()
    for _ in range(2):
        cluster.add_node(num_cpus=1, node_ip_address="127.0.0.1", include_dashboard=False)
    assert cluster.address.startswith("127.0.0.1:")
    yield f"--address={cluster.address}"
    cluster.shutdown()


def busy_engine():
    for process in psutil.Process().children(recursive=True):
        with contextlib.suppress(psutil.Error):
            if "--tethered" in process.cmdline():
                return process
    return None


def test_an_evaluation_is_the_local_one_though_a_worker_dies(address, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    (tmp_path / "house rules.yaml").write_text("game: heat\nslipstream: 3\n")
    run_json("train", "--out=run", *QUICK)
    flags = [
        "eval",
        "--driver=champion",
        f"--against=legend,{tmp_path}/run",
        "--rules",
        "house rules.yaml",
        "--races=2003",
        "--json",
    ]
    with subprocess.Popen([*CLUSTER, *flags, address, "--parts=5"], stdout=subprocess.PIPE) as job:
        while not (engine := busy_engine()):
            assert job.poll() is None
            time.sleep(0.01)
        engine.parent().kill()
        assert job.communicate()[0] == subprocess.check_output([binary(), *flags])
    assert not busy_engine()


def test_a_study_gives_the_local_files(address, tmp_path):
    flags = ["balance", "--sweep=slipstream=3", "--circuit=usa", "--laps=1", "--races=120", "--trainings=3", "--train-steps=1"]
    subprocess.run([*CLUSTER, *flags, address, f"--out={tmp_path}/far"], check=True)
    run_json(*flags, f"--out={tmp_path}/near")
    for name in ("results.json", "results.csv", "report.html"):
        assert (tmp_path / "far" / name).read_bytes() == (tmp_path / "near" / name).read_bytes()


def test_a_tuning_finds_what_a_local_one_does(address, tmp_path):
    flags = ["tune", "--circuit=usa", "--change=laps=1..2", "--driver=legend", "--aim=rounds=..12", "--races=100", "--rounds=1"]
    far = json.loads(subprocess.check_output([*CLUSTER, *flags, address, f"--out={tmp_path}/far", "--json"]))
    near = run_json(*flags, f"--out={tmp_path}/near")
    edits = [[found["changes"] for found in result["proposals"] + result.get("nearest", [])] for result in (far, near)]
    assert edits[0] == edits[1] != [] and far["before"] == near["before"]


def test_a_sweep_on_a_cluster_of_its_own_gives_the_local_runs(tmp_path):
    sweep = [*CLUSTER, "sweep", "--vary=entropy=0.1,0.2", "--vary=hidden=[16,8]", *QUICK, f"--out={tmp_path}/far", "--json"]
    output = subprocess.check_output(sweep)
    run = json.loads(output)["runs"]["entropy=0.2-hidden=_16_8_"]
    near = run_json("train", "--set=entropy=0.2", "--set=hidden=[16,8]", *QUICK, *AS_IN_A_SWEEP, f"--out={tmp_path}/near")
    assert Path(run["checkpoint"]).read_bytes() == Path(near["checkpoint"]).read_bytes()
    assert subprocess.check_output(sweep) == output
    assert subprocess.run([*sweep, "--laps=1"], check=False).returncode == 2


def test_bad_input_has_the_commands_own_words(address, tmp_path):
    for flags, words in (["eval", "--driver=racr"], "racer"), (["sweep", "--vary=entrpy=1", f"--out={tmp_path}"], "entropy"):
        done = subprocess.run([*CLUSTER, *flags, address], capture_output=True, text=True, check=False)
        assert done.returncode == 2 and words in done.stderr and "Traceback" not in done.stderr


def stop_once(job, is_ready=lambda engine: True):
    """Sends SIGTERM to one of the job's tasks, as a node does that is shutting down."""
    while not ((engine := busy_engine()) and sum(engine.cpu_times()[:2]) > 0.1 and is_ready(engine)):
        assert job.poll() is None
        time.sleep(0.01)
    engine.terminate()


def test_a_stopped_run_is_not_done(address, tmp_path):
    flags = ["--steps=400000", *QUICK[1:]]
    sweep = [*CLUSTER, "sweep", "--vary=seed=1", *flags, address, f"--out={tmp_path}/far", "--json"]
    near = run_json("train", *flags, *AS_IN_A_SWEEP, f"--out={tmp_path}/near")

    def folder(engine):
        return Path(next(argument for argument in engine.cmdline() if argument.startswith("--out="))[6:])

    def weights(checkpoint):
        """A run of the first release has another recipe in its header."""
        data = Path(checkpoint).read_bytes()
        return data[8 + int.from_bytes(data[:8], "little") :]

    def assert_whole(output):
        run = json.loads(output)["runs"]["seed=1"]
        assert (run["finished"], run["steps"]) == (True, near["steps"])
        assert weights(run["checkpoint"]) == weights(near["checkpoint"])

    with subprocess.Popen(sweep, stdout=subprocess.PIPE) as job:
        stop_once(job, lambda engine: (folder(engine) / "metrics.csv").exists())
        assert_whole(job.communicate()[0])

    # The first release stored such a run as it stood.
    run = tmp_path / "far/seed=1"
    command = [binary(), "train", *flags, "--threads=1", f"--out={tmp_path}/cut", "--json"]
    with subprocess.Popen(command, stdout=subprocess.PIPE) as cut:
        while not (tmp_path / "cut/metrics.csv").exists():
            time.sleep(0.01)
        cut.terminate()
        (tmp_path / "cut/result.json").write_bytes(result := cut.communicate()[0])
    assert json.loads(result)["finished"] is False
    run.rename(tmp_path / "whole")
    (tmp_path / "cut").rename(run)
    assert_whole(subprocess.check_output(sweep))


def test_a_stopped_part_of_an_evaluation_is_played_again(address):
    flags = ["eval", "--driver=champion", "--against=champion", "--races=2k", "--json"]
    with subprocess.Popen([*CLUSTER, *flags, address, "--parts=1"], stdout=subprocess.PIPE) as job:
        stop_once(job)
        assert job.communicate()[0] == subprocess.check_output([binary(), *flags])
