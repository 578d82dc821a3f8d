"""The dialogue of `ff5 track`: a loop around the question, which saves its log as it goes."""

import sys
from collections.abc import Callable, Iterator, Mapping
from itertools import count, takewhile
from pathlib import Path
from typing import Any

from ransu.catalogue.documents import Document, save_text
from ransu.catalogue.spelling import fold
from ransu.cli import terminal
from ransu.cli.complaints import complaint
from ransu.errors import InputError, blaming
from ransu.ff5.questions.track import TrackAnswer, brief, guide
from ransu.forms.questions import Answered
from ransu.i18n import Text, Wording, sentences
from ransu.render import report_of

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
        self._log = self._saved = self._on_disk()

    def turn(self) -> Answered:
        answered = self._enter()
        self._save()
        return answered

    def converse(self) -> None:
        opening = self._enter()
        # Saved at once, so that another dialogue does not take the name.
        self._path = self._path or _unused_path(Path(Path(_tracked(opening).scenario.name).stem))
        self._save()
        terminal.show(report_of(opening))
        terminal.write(f"\n{self._instructions()}\n")
        for line in takewhile(lambda line: not _is(line, _QUIT), _lines()):
            if _is(line, _HELP):
                terminal.show(guide())
            else:
                self._reply(line)
        self._save_somewhere()

    def _reply(self, line: str) -> None:
        changes: dict[str, object] = {flag: True for flag, words in _COMMANDS if _is(line, words)}
        try:
            answered = self._enter(**changes or {"seen": line})
        except InputError as error:
            terminal.complain(complaint(InputError(error.message)))
            return
        try:
            self._save()
        except InputError as error:
            kept = _("Your entry is kept, and the next save will have it.")
            terminal.complain(str(sentences(error.message, kept)))
        terminal.show(brief(_tracked(answered)))

    def _enter(self, **changes: object) -> Answered:
        answered = self._ask({**self._raw, "log": self._log, **changes})
        self._log = Document(
            self._path.name if self._path else "log", _tracked(answered).log.text()
        )
        return answered

    def _save(self) -> None:
        """What something else has written to the file meanwhile is left there."""
        if not (self._path and self._log) or (self._saved and self._saved.text == self._log.text):
            return
        now = self._on_disk()
        if now and now != self._saved:
            self._move(_("{file} was changed from elsewhere.", file=self._path), self._path)
        with blaming("--log"):
            save_text(self._path, self._log.text)
        self._saved = Document(str(self._path), self._log.text)

    def _save_somewhere(self) -> None:
        try:
            self._save()
        except InputError as error:
            self._move(error.message, Path(self._path.name if self._path else "log"))
            self._save()

    def _move(self, why: Text, like: Path) -> None:
        self._path, self._saved = _unused_path(like.with_suffix("")), None
        moved = _("This log goes to {file} instead.", file=self._path)
        terminal.complain(str(sentences(why, moved)))

    def _on_disk(self) -> Document | None:
        with blaming("--log"):
            return Document.open(self._path) if self._path and self._path.exists() else None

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


def _unused_path(stem: Path) -> Path:
    return next(path for n in count(1) if not (path := Path(f"{stem}-{n}.json")).exists())


def _tracked(answered: Answered) -> TrackAnswer:
    assert isinstance(answered.answer, TrackAnswer)
    return answered.answer
