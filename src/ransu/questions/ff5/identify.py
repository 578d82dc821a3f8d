"""Which state was the generator in, given what the screen showed?"""

from dataclasses import dataclass
from itertools import islice
from typing import Annotated, ClassVar

from ransu.catalogue.structure import PROSE
from ransu.errors import InputError, blaming
from ransu.ff5.research.identify.finding import Deadline
from ransu.ff5.research.identify.inquiry import Inquiry
from ransu.ff5.research.identify.notes import Clue, read_attempts, write_notes
from ransu.ff5.research.identify.saves import fewest_tables
from ransu.job import Job
from ransu.questions.answer import Answer, Method
from ransu.questions.ff5.candidates import Conflict, Left, tables_of
from ransu.questions.ff5.inquiry import InquiryRequest, assumed
from ransu.questions.ff5.scenario import Played
from ransu.questions.request import option
from ransu.wording import Wording

_ = Wording("ff5_identify")

MOST_ATTEMPTS = 16


@dataclass(frozen=True)
class Attempt:
    seen: str
    candidates: int
    tables: tuple[int, ...]


@dataclass(frozen=True, kw_only=True)
class Identified(Answer, Left):
    """What is `Left` of the last attempt. `save_tables` are the fewest that explain them all."""

    scenario: Played
    bare: bool
    seen: str
    searched_tables: tuple[int, ...]
    conflict: Conflict | None
    attempts: tuple[Attempt, ...]
    save_tables: tuple[int, ...]


@dataclass(frozen=True, kw_only=True)
class Identify(InquiryRequest):
    title = _("Identify")
    summary = _("Find the generator's state from the numbers and actions that you saw.")
    slow = True
    leading = ("seen",)
    example: ClassVar = {
        "scenario": "curaga-probe",
        "seen": "2070 2070 2162 2277 2254 2208 2139 2185",
    }

    seen: tuple[Annotated[str, PROSE], ...] = option(
        _("What you saw"),
        _(
            "Names and numbers in order: ? for one that you missed, 2100-2199 for one half seen, "
            "... for a gap. Several attempts from one save may be given."
        ),
    )

    def answer(self, job: Job) -> Identified:
        inquiry, deadline = self.inquiry(), Deadline(job, self.seconds)
        attempts, complete, conflict = [], True, None
        for clues in self._attempts(inquiry):  # of which only the last keeps its candidates
            finding = inquiry.find(clues, deadline)
            attempts.append(Attempt(write_notes(clues), len(finding.errors), tables_of(finding)))
            complete &= finding.complete
        if finding.complete and not finding.errors:
            misfit = inquiry.explain(clues, finding, deadline)
            conflict = Conflict.of(misfit, inquiry, clues)
            complete &= misfit.prefix.complete and misfit.nearest.complete
        return Identified(
            **vars(Left.of(finding, inquiry, clues)),
            scenario=self.played(inquiry.setup),
            bare=inquiry.setup.scenario.bare,
            seen=write_notes(clues),
            searched_tables=tuple(sorted(set(self.tables))),
            conflict=conflict,
            attempts=tuple(attempts),
            save_tables=tuple(fewest_tables([attempt.tables for attempt in attempts])),
            method=Method("search", complete),
            assumptions=tuple(assumed(inquiry, clues, finding)),
        )

    def _attempts(self, inquiry: Inquiry) -> list[tuple[Clue, ...]]:
        every = (clues for text in self.seen for clues in read_attempts(text, inquiry.lexicon))
        with blaming("seen"):
            attempts = list(islice(every, MOST_ATTEMPTS + 1))
            if len(attempts) > MOST_ATTEMPTS:
                raise InputError(_("Give up to {n} attempts.", n=MOST_ATTEMPTS))
            if not attempts:
                raise InputError(_('Give what you saw, as in "Haste, Blizzard 48" or "2070 2162".'))
        return attempts
