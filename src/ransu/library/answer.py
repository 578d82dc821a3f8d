"""The door for Python programs: the command's questions, with its flags as keyword arguments."""

from collections.abc import Callable
from concurrent.futures import Executor
from functools import cached_property
from typing import Any

from ransu.catalogue.spelling import pick
from ransu.errors import InputError, blaming
from ransu.job import Job
from ransu.questions import QUESTIONS, Answered
from ransu.questions.request import open_files, options
from ransu.report import report_of
from ransu.report.as_csv import as_csv
from ransu.report.as_json import as_data, as_json
from ransu.report.text import as_text
from ransu.wording import Language, Wording, speaking

_ = Wording("core")


class Answer:
    """The answer to a question. Each key of its JSON is an attribute: `answer.odds.win.p`."""

    def __init__(self, answered: Answered) -> None:
        self._answered = answered

    def text(self, lang: Language | None = None) -> str:
        """What the command prints."""
        with speaking(lang):
            return as_text(report_of(self._answered))

    def json(self, lang: Language | None = None) -> str:
        """What the command prints with `--json`."""
        with speaking(lang):
            return as_json(self._answered)

    def csv(self, lang: Language | None = None) -> str:
        """What the command prints with `--csv`."""
        with speaking(lang):
            return as_csv(report_of(self._answered))

    def data(self, lang: Language | None = None) -> dict[str, Any]:
        """The JSON, as dicts and lists."""
        with speaking(lang):
            return as_data(self._answered)

    def _repr_html_(self) -> str:
        """What a notebook shows."""
        from ransu.report.html import as_html  # only a notebook pays for Jinja

        return as_html(report_of(self._answered))

    @cached_property
    def _keys(self) -> "_Keys":
        return _Keys(self.data())

    def __getattr__(self, key: str) -> Any:
        if key.startswith("_"):
            raise AttributeError(key)
        return getattr(self._keys, key)

    def __dir__(self) -> list[str]:
        return [*super().__dir__(), *self._keys]

    def __str__(self) -> str:
        return self.text().rstrip("\n")

    def __repr__(self) -> str:
        return f"<ransu.Answer: {self.summary}>"


class _Keys(dict[str, Any]):
    """A JSON object whose keys are attributes too."""

    def __getattribute__(self, key: str) -> Any:
        # Keys come before dict's own methods, as an answer may well have `items` or `values`.
        return _with_keys(self[key]) if key in self else super().__getattribute__(key)


def _with_keys(value: object) -> object:
    if isinstance(value, list):
        return list(map(_with_keys, value))
    return _Keys(value) if isinstance(value, dict) else value


def ask(
    question: str,
    /,
    *arguments: object,
    on_progress: Callable[[float], None] | None = None,
    executor: Executor | None = None,
    **flags: object,
) -> Answer:
    """Answer a question, named and filled in as on the command line.

    `ask("ff4 drops", formation=406, item="Pink Tail")`. Long work calls `on_progress` with the
    share that is done, and spreads over `executor` if there is one. Bad input raises InputError.
    """
    with blaming("question"):
        asked = pick(question, QUESTIONS)
    positional = [option.name for option in options(asked.request_type) if option.positional]
    given = dict(zip(positional, arguments, strict=False))
    if len(arguments) > len(positional) or given.keys() & flags.keys():
        raise InputError(_("Too many arguments. Give each of the others by its name, once."))
    raw = open_files(asked.request_type, given | flags)
    return Answer(asked.ask(raw, Job(on_progress, executor)))
