"""A policy as a program of the driver protocol."""

import contextlib
import json
import sys
from typing import Any

import numpy as np

from ._agents import Agent, Policy, entrant
from ._decisions import checked_actions, padded


def serve(policy: Policy | Agent) -> None:
    """Answers the driver protocol on standard input and output, until the input ends.

    A script that calls this is a driver for every command, as ``exec:"python script.py"``. What the policy prints goes
    to standard error. It gets one decision at a time, of any race, so each counts as a start.
    """
    agent, answers = entrant(policy), sys.stdout
    assert isinstance(agent, Agent)
    actions = 0
    with contextlib.redirect_stdout(sys.stderr):
        for request in map(json.loads, filter(bytes.strip, sys.stdin.buffer)):
            if request["type"] == "race" and "encoding" in request:
                actions = len(request["encoding"]["actions"])
            elif request["type"] == "decide":
                wish = {"encoding": agent.encoding, "lean": True}
                answer = {"action": _decide(agent, request, actions)} if "features" in request else wish
                print(json.dumps({"id": request["id"]} | answer), file=answers, flush=True)


def _decide(agent: Agent, request: dict[str, Any], actions: int) -> int:
    legal = request["legal"]
    parts = {
        "seats": np.array([request["seat"]], np.int32),
        "rows": np.zeros(1, np.int32),
        "starts": np.ones(1, np.bool_),
        "features": np.array(request["features"], np.float32),
        "counts": np.array([len(legal)]),
        "legal": np.array([choice["action"] for choice in legal]),
        "tags": np.array([choice["tags"] for choice in legal]),
    }
    decisions = padded(parts, actions, len(legal))
    return checked_actions(agent.policy(decisions), decisions.mask)[0]
