"""The dialogue of `ff5 track`: a loop around the question, which saves its log as it goes."""

import sys
from collections.abc import Callable, Iterator, Mapping
from itertools import count
from pathlib import Path
from typing import Any

from ransu.catalogue.documents import Document, save_text
from ransu.catalogue.spelling import fold
from ransu.cli import terminal
from ransu.cli.complaints import complaint
from ransu.errors import InputError, blaming
from ransu.questions import Answered
from ransu.questions.ff5.track import Tracked
from ransu.report import report_of
from ransu.report.ff5.track import brief, guide
from ransu.wording import Wording

_ = Wording("ff5_identify")

Asker = Callable[[Mapping[str, Any]], Answered]

_QUIT = ("quit", "q", "exit", "終了", "おわり")
_HELP = ("help", "h", "ヘルプ", "使い方")
_COMMANDS = (
    ("undo", ("undo", "u", "取消", "取り消し", "戻す")),
    ("plan", ("plan", "計画", "手順")),
)


class Tracking:
    """One fight's log, in the file that `--log` names if it names one."""

    def __init__(self, ask: Asker, raw: Mapping[str, Any]) -> None:
        self._ask = ask
        self._raw = {key: value for key, value in raw.items() if key != "log"}
        self._path = Path(raw["log"]) if "log" in raw else None
        with blaming("--log"):
            self._log = Document.open(self._path) if self._path and self._path.exists() else None

    def turn(self, **changes: object) -> Answered:
        answered = self._ask({**self._raw, "log": self._log, **changes})
        self._keep(answered)
        return answered

    def converse(self) -> None:
        opening = self.turn()
        if not self._path:  # saved at once, so that another dialogue does not take the name
            self._path = _unused_path(Path(_tracked(opening).scenario.name).stem)
            self._keep(opening)
        terminal.show(report_of(opening))
        terminal.write(f"\n{self._instructions()}\n")
        for line in _lines():
            if _is(line, _QUIT):
                return
            if _is(line, _HELP):
                terminal.show(guide())
                continue
            changes: dict[str, object] = {
                flag: True for flag, words in _COMMANDS if _is(line, words)
            }
            try:
                terminal.show(brief(_tracked(self.turn(**changes or {"seen": line}))))
            except InputError as error:
                terminal.complain(complaint(InputError(error.message)))

    def _keep(self, answered: Answered) -> None:
        text = _tracked(answered).log.text()
        if self._path:
            with blaming("--log"):
                save_text(self._path, text)
        self._log = Document(self._path.name if self._path else "log", text)

    def _instructions(self) -> object:
        return _(
            "Enter what happens, or undo, plan, help or quit. To resume later: --log {file}",
            file=self._path,
        )


def _lines() -> Iterator[str]:
    while True:
        terminal.write("\n> " if sys.stdin.isatty() else "\n")
        try:
            line = sys.stdin.readline()
        except UnicodeDecodeError:
            raise InputError(_("The input is not in the console's encoding.")) from None
        if not line:
            return
        if line.strip():
            yield line


def _is(line: str, words: tuple[str, ...]) -> bool:
    return fold(line) in map(fold, words)


def _unused_path(stem: str) -> Path:
    return next(path for n in count(1) if not (path := Path(f"{stem}-{n}.json")).exists())


def _tracked(answered: Answered) -> Tracked:
    assert isinstance(answered.answer, Tracked)
    return answered.answer
