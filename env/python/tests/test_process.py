import multiprocessing
import os
import pickle
import signal
import subprocess
import sys
import threading
import time

import gymnasium
import numpy as np
import psutil
import pytest

import pitwall

pytestmark = pytest.mark.filterwarnings("ignore:This process.*is multi-threaded")


def play(env, steps=5):
    return [env.step(env.action_masks().argmax())[0].tolist() for _ in range(steps)]


@pytest.fixture(autouse=True)
def ctrl_c_is_heard():
    # A shell starts a background job with SIGINT ignored, and the tests that wait for one would never end.
    before = signal.signal(signal.SIGINT, signal.default_int_handler)
    yield
    signal.signal(signal.SIGINT, before)


@pytest.fixture
def env():
    with pitwall.RaceEnv(opponents="random") as env:
        env.reset(seed=1)
        play(env)
        yield env


def test_copies_play_on_alike(env):
    state, copies = env.save(), [env.clone(), pickle.loads(pickle.dumps(env))]
    want = play(env)
    env.restore(state)
    assert [play(copy) for copy in [env, *copies]] == [want] * 3
    assert len({copy.reset()[0].tobytes() for copy in [env, *copies]}) == 1


def test_a_forked_child_has_the_race_as_it_was(env):
    context = multiprocessing.get_context("fork")
    ours, theirs = context.Pipe()
    child = context.Process(target=lambda: (theirs.recv(), theirs.send(play(env)), env.close()))
    child.start()
    want = play(env)
    ours.send("go")
    assert ours.poll(60) and ours.recv() == want
    child.join()
    assert play(env) != want


@pytest.mark.parametrize("context", ["fork", "spawn"])
def test_async_vector_env(context):
    envs = gymnasium.vector.AsyncVectorEnv([lambda: pitwall.RaceEnv(opponents="legend")] * 2, context=context)
    _, info = envs.reset(seed=1)
    assert not envs.step(info["action_mask"].argmax(1))[4]["masked_action"].any()
    envs.close()


def test_ctrl_c_leaves_it_usable():
    env = pitwall.VectorEnv(256, opponents="random", strict=True)
    env.reset(seed=1)
    for n in range(20):
        with pytest.raises(KeyboardInterrupt):
            threading.Timer(0.002 * n, os.kill, (os.getpid(), signal.SIGINT)).start()
            while True:
                env.step(env.action_masks().argmax(1))
                if n % 2:
                    env.restore(env.save())
        mask = env.action_masks()
        assert np.array_equal(env.restore(env.save())[1]["action_mask"], mask)


def test_the_engine_ignores_the_terminals_ctrl_c_and_dies_with_python():
    script = """
import pitwall, time
env = pitwall.RaceEnv(opponents="legend")
try:
    print(flush=True); time.sleep(60)
except KeyboardInterrupt:
    print(len(env.reset()[0]), flush=True); time.sleep(60)
"""
    with subprocess.Popen([sys.executable, "-c", script], stdout=subprocess.PIPE, start_new_session=True) as python:
        python.stdout.readline()
        (engine,) = psutil.Process(python.pid).children()
        os.killpg(python.pid, signal.SIGINT)
        assert int(python.stdout.readline()) == 96
        python.kill()
    deadline = time.monotonic() + 30
    while any(p.pid == engine.pid and p.info["status"] != "zombie" for p in psutil.process_iter(["status"])):
        assert time.monotonic() < deadline
        time.sleep(0.05)


@pytest.mark.parametrize("stop", [signal.SIGINT, signal.SIGKILL])
def test_an_engine_that_waits_for_a_bot_ends_with_python_and_takes_the_bot_along(stop):
    script = """
import pitwall, shlex, sys
bot = shlex.join([sys.executable, "-c", "import time; time.sleep(60)"])
env = pitwall.RaceEnv(cars=2, opponents=["exec:" + bot])
env.step(env.reset(seed=1)[1]["action_mask"].argmax())
"""
    with subprocess.Popen([sys.executable, "-c", script], stderr=subprocess.DEVNULL) as python:
        while len(family := psutil.Process(python.pid).children(recursive=True)) < 2:
            assert python.poll() is None
            time.sleep(0.02)
        python.send_signal(stop)
        deadline = time.monotonic() + 4  # well short of a bot's time to answer
    pids = {process.pid for process in family}
    while any(p.pid in pids and p.info["status"] != "zombie" for p in psutil.process_iter(["status"])):
        assert time.monotonic() < deadline
        time.sleep(0.05)
    assert time.monotonic() < deadline


def test_a_dead_engine_is_an_exception(env):
    env._engine._process._child.kill()
    with pytest.raises(pitwall.EngineError, match="stopped"):
        play(env)
    env.close()
    assert env.reset()[1]["action_mask"].any()


def test_a_plain_file_serves_where_there_is_no_memory_file(env, monkeypatch, tmp_path):
    monkeypatch.delattr(os, "memfd_create", raising=False)
    monkeypatch.setattr("tempfile.tempdir", str(tmp_path))
    with env.clone() as twin:
        assert play(twin) == play(env)
    assert not list(tmp_path.iterdir())
