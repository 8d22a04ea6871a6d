"""Hands out features and masks without copying them, and yet safe to keep.

Go writes those two to one of a few pages. A page that was lent stays untouched until the last array on it is gone.
Page 0 is never lent: what is written there is copied.
"""

import mmap
import weakref
from typing import Any

import numpy as np
from numpy.typing import NDArray


class Pages:
    def __init__(self, memory: mmap.mmap, layout: dict[str, list[dict[str, Any]]]) -> None:
        self._memory, self._layout = memory, layout
        self._loans: list[list[weakref.ref[NDArray[Any]]]] = [[] for _ in layout["mask"]]
        self._retired: set[int] = set()

    def _is_lent(self, page: int) -> bool:
        self._loans[page] = [loan for loan in self._loans[page] if loan() is not None]
        return bool(self._loans[page])

    def free(self, current: int) -> int:
        """A page for the next step. Go wipes it first only if it is another than the last, so a borrower may write to it."""
        for page in range(1, len(self._loans)):
            if page != current and page not in self._retired and not self._is_lent(page):
                return page
        return 0

    def view(self, name: str, page: int) -> NDArray[Any]:
        array = self._layout[name][page]
        return np.ndarray(array["shape"], array["dtype"], self._memory, array["offset"])

    def lend(self, name: str, page: int) -> NDArray[Any]:
        # Every view of an array keeps that array alive, so one weak reference covers them all.
        array = self.view(name, page)
        if page == 0:
            return array.copy()
        self._loans[page].append(weakref.ref(array))
        return array

    def retire_lent(self) -> None:
        """The child of a fork may go on reading a page after the parent has let go of it."""
        self._retired |= {page for page in range(len(self._loans)) if self._is_lent(page)}
