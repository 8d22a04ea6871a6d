"""What the environments have in common."""

import copy
from typing import Any, Self

from ._decisions import OWN_RACES, Inspectable, Source
from ._engine import Engine
from ._options import whole


class Races(Inspectable):
    _engine: Engine

    def _source(self) -> Source:
        return Source(self._engine, OWN_RACES, self._engine.encoding.name)

    def events(self, row: int = 0) -> list[dict[str, Any]]:
        """What every seat saw happen in a row during the last step or reset. It needs the option ``events=True``."""
        found = self._source().ask("events", row=whole("row", row, 0, 2**31))
        return [event.pop("detail") | event for event in found]

    def save(self) -> bytes:
        """Every race with all that is hidden and its random generators, as versioned JSON."""
        return self._engine.save()

    def clone(self) -> Self:
        """An independent copy in a process of its own, with the same hidden cards and draws. To search, use Rollouts."""
        return copy.deepcopy(self)
