"""Answers in words, in Japanese or English.

Each question's module has a `report(answer)` that arranges it in blocks. The renderers
(`text`, `html`, `as_csv`) know blocks and no game; `as_json` reads the answer itself.
"""

from collections.abc import Iterator
from dataclasses import dataclass, replace

from ransu.forms.answer import Answer, Assumption, Method
from ransu.forms.questions import Answered
from ransu.i18n import Text, Wording, Words, sentences
from ransu.render.blocks import Block, Bullets, Note, Report
from ransu.render.numbers import percent

_ = Wording("core")


@dataclass(frozen=True)
class Assumed(Words):
    """An assumption, how much it matters, and how to replace it."""

    assumption: Assumption

    @property
    def spread(self) -> Text | None:
        if not self.assumption.range:
            return None
        low, high = map(percent, self.assumption.range)
        if low == high:
            return _("Other plausible values also give {chance}.", chance=low)
        return _("Other plausible values give {low} to {high}.", low=low, high=high)

    @property
    def change(self) -> Text | None:
        return self.assumption.replace and _("Change with: {flag}", flag=self.assumption.replace)

    def __str__(self) -> str:
        return str(sentences(self.assumption.about, self.spread, self.change))


def report_of(answered: Answered) -> Report:
    """The question's own report, followed by what every answer says about itself."""
    own: Report = answered.question.load().report(answered.answer)
    notes = map(Note, answered.answer.notes)
    return replace(own, blocks=(*notes, *own.blocks, *_footer(answered.answer, own)))


def _footer(answer: Answer, own: Report) -> Iterator[Block]:
    for kind, title in (("estimate", _("Estimated figures")), ("rule", _("Assumed rules"))):
        if found := [Assumed(a) for a in answer.assumptions if a.kind == kind]:
            yield Bullets(title, found)
    if own.computed:
        yield Note(_method(answer.method))


def _method(method: Method) -> Text:
    if method.kind == "search":
        if method.complete:
            return _("The search was complete.")
        return _("The search was cut short: it may have missed something.")
    stopped = None if method.complete else _("Stopped early: this is the result so far.")
    if method.kind == "sampled":
        sampled = _.plural(
            "Sampled: {n} trial, seed {seed}.",
            "Sampled: {n:,} trials, seed {seed}.",
            method.trials or 0,
            seed=method.seed,
        )
        return sentences(sampled, stopped)
    return stopped or _("Exact: nothing was sampled.")
