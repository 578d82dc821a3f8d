"""Every question that a user can ask: a request goes in, and an answer comes out.

A question is a line of `QUESTIONS`, a `Request` in this room, and a module of the same path in
`ransu.report`. The command, the library and the page take all that they know from those.
"""

import re
from collections.abc import Callable, Iterator, Mapping
from dataclasses import dataclass, replace
from importlib import import_module
from typing import Any

from ransu.job import Job
from ransu.questions.answer import Answer
from ransu.questions.games import GAMES
from ransu.questions.request import Request, options, read_request
from ransu.wording import Text

__all__ = ["GAMES", "QUESTIONS", "Answered", "Question"]

_BARE_WORD = re.compile(r"[\w.,:=+/%-]+")


@dataclass(frozen=True)
class Question:
    """A question by the name that users call it. Its code is imported only when it is asked."""

    name: str
    module: str
    request: str

    @property
    def request_type(self) -> type[Request]:
        kind: type[Request] = getattr(import_module(f"{__name__}.{self.module}"), self.request)
        return kind

    @property
    def title(self) -> Text:
        return self.request_type.title or self.name.split()[-1]

    def arguments(self, raw: Mapping[str, object]) -> Iterator[str]:
        """The words that ask this on the command line."""
        yield from self.name.split()
        for option in options(self.request_type):
            if raw.get(option.name) is not None:
                yield from option.arguments(raw[option.name])

    def command(self, raw: Mapping[str, object]) -> str:
        # Double quotes, as they work in every shell.
        words = (w if _BARE_WORD.fullmatch(w) else f'"{w}"' for w in self.arguments(raw))
        return " ".join(["ransu", *words])

    def ask(
        self,
        raw: Mapping[str, Any],
        job: Job | None = None,
        on_draft: Callable[["Answered"], None] | None = None,
    ) -> "Answered":
        """Check the raw values, and answer them."""
        request, remarks = read_request(self.request_type, raw)

        def answered(answer: Answer) -> Answered:
            return Answered(self, request, replace(answer, notes=(*remarks, *answer.notes)))

        job = job or Job()
        if on_draft:
            job.on_draft = lambda draft: on_draft(answered(draft))
        return answered(request.answer(job))


@dataclass(frozen=True)
class Answered:
    question: Question
    request: Request
    answer: Answer


QUESTIONS = {
    question.name: question
    for question in (
        Question("list", "lookup.listing", "List"),
        Question("show", "lookup.show", "Show"),
        Question("example", "example", "Example"),
        # Dragon Quest I
        Question("dq1 odds", "dq1.odds", "Odds"),
        Question("dq1 simulate", "dq1.simulate", "Simulate"),
        Question("dq1 sweep", "dq1.sweep", "Sweep"),
        Question("dq1 worth", "dq1.worth", "Worth"),
        # Romance of the Three Kingdoms III
        Question("rotk3 recruit", "rotk3.recruit", "Recruit"),
        Question("rotk3 rank", "rotk3.rank", "Rank"),
        # Final Fantasy IV
        Question("ff4 drops", "ff4.drops", "Drops"),
        # Final Fantasy V
        Question("ff5 damage", "ff5.damage", "Damage"),
        Question("ff5 steal", "ff5.steal", "Steal"),
        Question("ff5 drops", "ff5.drops", "Drops"),
        Question("ff5 chance", "ff5.chance", "Chance"),
        Question("ff5 rng", "ff5.rng", "Rng"),
        Question("ff5 replay", "ff5.replay", "Replay"),
        Question("ff5 survey", "ff5.survey", "Survey"),
        Question("ff5 budget", "ff5.budget", "Budget"),
        Question("ff5 plan", "ff5.plan", "Plan"),
        Question("ff5 identify", "ff5.identify", "Identify"),
        Question("ff5 probe", "ff5.probe", "Probe"),
        Question("ff5 track", "ff5.track", "Track"),
    )
}
