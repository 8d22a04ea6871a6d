"""Reinforcement-learning environments for the board games Heat and Formula.

Importing this package registers ``pitwall/Heat-v2`` and ``pitwall/Formula-v2`` with Gymnasium, and the ``-v1`` ids,
which pay for the place alone. The modules ``pitwall.sb3``, ``pitwall.pettingzoo``, ``pitwall.torch`` and ``pitwall.cluster``
need their extras.
"""

import gymnasium

from ._agents import Agent
from ._benchmark import evaluate, rate
from ._dataset import Dataset
from ._decisions import Decisions
from ._env import RaceEnv
from ._errors import EngineError, MaskedActionError
from ._options import Encoding, RaceOptions, Reward
from ._rollouts import Rollouts
from ._scores import Comparison, Estimate, RaceResult, Rating, Score, compare
from ._selfplay import Outcomes, SelfPlayEnv
from ._serve import serve
from ._vector import VectorEnv

__version__ = "0.2.0"

__all__ = [
    "Agent",
    "Comparison",
    "Dataset",
    "Decisions",
    "Encoding",
    "EngineError",
    "Estimate",
    "MaskedActionError",
    "Outcomes",
    "RaceEnv",
    "RaceOptions",
    "RaceResult",
    "Rating",
    "Reward",
    "Rollouts",
    "Score",
    "SelfPlayEnv",
    "VectorEnv",
    "__version__",
    "compare",
    "evaluate",
    "rate",
    "serve",
]

for _game in ("heat", "formula"):
    for _version, _reward in (("v1", "place"), ("v2", "shaped")):
        gymnasium.register(
            f"pitwall/{_game.title()}-{_version}",
            "pitwall:RaceEnv",
            vector_entry_point="pitwall:VectorEnv",
            kwargs={"game": _game, "reward": _reward},
        )
