"""How long work reports its progress, learns that it should stop, and gets its workers."""

from collections.abc import Callable
from concurrent.futures import Executor
from dataclasses import dataclass
from typing import Any


@dataclass
class Job:
    """One question being answered.

    Work that calls `progress` promises to watch `stopped`, and to return its best result so far.
    """

    on_progress: Callable[[float], None] | None = None
    executor: Executor | None = None
    stopped: bool = False
    on_draft: Callable[[Any], None] | None = None

    def progress(self, done: float, total: float) -> None:
        if self.on_progress:
            self.on_progress(min(1.0, done / total) if total else 1.0)

    def draft(self, answer: object) -> None:
        """Offer an answer that lacks only its slow extras, for the page to show meanwhile."""
        if self.on_draft:
            self.on_draft(answer)

    def stop(self) -> None:
        self.stopped = True
