"""Reinforcement-learning environments for the board games Heat and Formula.

Importing this package registers ``pitwall/Heat-v2`` and ``pitwall/Formula-v2`` with Gymnasium, and the ``-v1`` ids,
which pay for the place alone. The modules ``pitwall.sb3``, ``pitwall.pettingzoo``, ``pitwall.torch`` and ``pitwall.cluster``
need their extras.
"""

import gymnasium

from ._benchmark import Score, evaluate
from ._env import RaceEnv
from ._errors import EngineError, MaskedActionError
from ._options import Encoding, RaceOptions, Reward
from ._selfplay import Decisions, Outcomes, SelfPlayEnv
from ._vector import VectorEnv

__all__ = [
    "Decisions",
    "Encoding",
    "EngineError",
    "MaskedActionError",
    "Outcomes",
    "RaceEnv",
    "RaceOptions",
    "Reward",
    "Score",
    "SelfPlayEnv",
    "VectorEnv",
    "evaluate",
]

for _game in ("heat", "formula"):
    for _version, _reward in (("v1", "place"), ("v2", "shaped")):
        gymnasium.register(
            f"pitwall/{_game.title()}-{_version}",
            "pitwall:RaceEnv",
            vector_entry_point="pitwall:VectorEnv",
            kwargs={"game": _game, "reward": _reward},
        )
