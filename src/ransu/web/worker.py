"""What the static site's Web Worker calls, under Pyodide."""

import json
import time
from collections.abc import Callable

from ransu.job import Job
from ransu.web import core

_PROGRESS_SECONDS = 0.15


def reply(body: str, report: Callable[[float], bool]) -> str:
    """`report` shows the progress, and tells whether the user has asked to stop."""
    due = time.monotonic()

    def on_progress(done: float) -> None:
        nonlocal due
        if time.monotonic() >= due:
            if report(done):
                job.stop()
            due = time.monotonic() + _PROGRESS_SECONDS

    job = Job(on_progress)
    return json.dumps(core.reply(core.Message.read(body), job))
