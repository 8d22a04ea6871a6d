"""The forms that an observation takes in different libraries."""

from typing import Any, Literal

import numpy as np
from gymnasium import spaces
from numpy.typing import NDArray

from ._engine import Arrays, Engine

Form = Literal["features", "tagged", "rllib", "tianshou", "pettingzoo"]
RenderMode = Literal["ansi", "rgb_array", "human"]

METADATA: dict[str, Any] = {"render_modes": ["ansi", "rgb_array", "human"], "render_fps": 4}

# For each form that is a dict: its keys, with the shared array and the type of each.
_PARTS: dict[str, dict[str, tuple[str, type[Any]]]] = {
    "tagged": {
        "features": ("features", np.float32),
        "legal": ("legal", np.int16),
        "tags": ("tags", np.uint8),
        "count": ("counts", np.int32),
    },
    "rllib": {"observations": ("features", np.float32), "action_mask": ("mask", np.float32)},
    "tianshou": {"obs": ("features", np.float32), "mask": ("mask", np.bool_)},
    "pettingzoo": {"observation": ("features", np.float32), "action_mask": ("mask", np.int8)},
}


class Observer:
    def __init__(self, engine: Engine, form: Form, *, can_wait: bool = False) -> None:
        """``can_wait`` makes the space that of ``with_wait``."""
        if form != "features" and form not in _PARTS:
            raise ValueError(f"observation must be one of features, {', '.join(_PARTS)}, not {form!r}")
        self._parts = _PARTS.get(form)
        scales, arrays = np.array(engine.encoding.scales, np.float32), engine.arrays
        self._shapes = {name: getattr(arrays, name).shape[1:] or (1,) for name in ("features", "legal", "tags", "counts", "mask")}
        self._wait = len(engine.encoding.actions)
        self._shapes["mask"] = (self._wait + can_wait,)
        bounds: dict[str, tuple[Any, Any]] = {
            "features": (-128 * scales, 127 * scales),
            "legal": (0, self._wait + can_wait - 1),
            "tags": (0, 255),
            "counts": (0, arrays.legal.shape[1]),
            "mask": (0, 1),
        }
        boxes = {
            key: spaces.Box(*bounds[name], self._shapes[name], dtype)
            for key, (name, dtype) in (self._parts or {"": ("features", np.float32)}).items()
        }
        self.space: spaces.Space[Any] = spaces.Dict(dict(boxes)) if self._parts else boxes[""]

    def batch(self, arrays: Arrays, features: NDArray[np.float32] | None = None) -> Any:
        """Observations to keep. It copies the features, unless it is given some."""
        features = arrays.features.copy() if features is None else features
        if self._parts is None:
            return features
        return {
            key: features if name == "features" else getattr(arrays, name).astype(dtype).reshape(-1, *self._shapes[name])
            for key, (name, dtype) in self._parts.items()
        }

    def one(self, arrays: Arrays, row: int = 0) -> Any:
        if self._parts is None:
            return arrays.features[row].copy()
        return {
            key: np.array(getattr(arrays, name)[row], dtype).reshape(self._shapes[name])
            for key, (name, dtype) in self._parts.items()
        }

    def idle(self, features: NDArray[np.float32]) -> Any:
        """The observation of a seat with no legal action."""
        if self._parts is None:
            return features.copy()
        return {
            key: features.copy() if name == "features" else np.zeros(self._shapes[name], dtype)
            for key, (name, dtype) in self._parts.items()
        }

    def with_wait(self, observation: Any, *, waits: bool) -> Any:
        """Adds one more action to an observation. It is legal only for a seat that waits, which has no other."""
        for key, (name, dtype) in (self._parts or {}).items():
            if name == "mask":
                observation[key] = np.append(observation[key], dtype(waits))
            elif waits and name in ("legal", "counts"):
                observation[key][0] = self._wait if name == "legal" else 1
        return observation


def checked_render_mode(mode: RenderMode | None) -> RenderMode | None:
    if mode is not None and mode not in METADATA["render_modes"]:
        raise ValueError(f"render_mode must be one of {', '.join(METADATA['render_modes'])}, not {mode!r}")
    return mode


def render(engine: Engine, mode: str | None, row: int = 0) -> Any:
    if mode == "human":
        print(engine.text(row))
    return engine.text(row) if mode == "ansi" else engine.image(row) if mode == "rgb_array" else None


def render_all(engine: Engine, mode: str | None) -> tuple[Any, ...] | None:
    frames = tuple(render(engine, mode, row) for row in range(engine.races))
    return None if mode in (None, "human") else frames


def result(arrays: Arrays, row: int, seat: int) -> dict[str, Any]:
    """What info says of a race that is over."""
    return {key: values[0].item() for key, values in results(arrays, slice(row, row + 1), seat).items()}


def results(arrays: Arrays, rows: slice | NDArray[np.intp], seat: int) -> dict[str, NDArray[Any]]:
    """The same for some rows."""
    own = arrays.standings[:, seat]  # NumPy picks from one field faster than it picks whole records
    place = own["place"][rows]
    return {
        "place": place,
        "rounds": own["rounds"][rows],
        "is_success": (place == 1) & ~own["retired"][rows],
        "rival_forfeits": arrays.forfeits[rows].sum(1),
    }
