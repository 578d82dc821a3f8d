"""Which of this party's actions would say most about the generator's state?"""

from collections import Counter
from dataclasses import dataclass
from typing import Annotated, ClassVar

from ransu.catalogue.structure import PROSE
from ransu.chance import Probability
from ransu.errors import InputError, blaming
from ransu.ff5.data.vocabulary import Aim, slots_in
from ransu.ff5.research.identify.finding import Deadline, Finding
from ransu.ff5.research.identify.inquiry import Inquiry
from ransu.ff5.research.identify.notes import write_notes
from ransu.ff5.research.identify.probes import Trial, Weights, try_probes
from ransu.ff5.research.planning.moves import Move
from ransu.ff5.rng import STATES
from ransu.ff5.scenario import Setup
from ransu.ff5.screen import unit_names
from ransu.job import Job
from ransu.questions.answer import Answer, Assumption, Method
from ransu.questions.ff5.inquiry import InquiryRequest, assumed
from ransu.questions.ff5.scenario import Played
from ransu.questions.request import option
from ransu.wording import Name, Wording

_ = Wording("ff5_identify")

_EVERY_ONE = Name("all", "全体")


@dataclass(frozen=True, kw_only=True)
class Ranked:
    """`do` is the action as a line of a scenario. `certain` is the chance that it leaves one.

    `expected_if_all_hit` goes by the numbers alone, for an action that can miss.
    """

    member: Name
    action: Name
    target: Name | None
    do: str
    expected: float
    worst: int
    certain: Probability
    expected_if_all_hit: float | None
    draws: tuple[int, int]
    mp: int
    changes_table: bool
    may_kill: bool
    ends_battle: bool


@dataclass(frozen=True, kw_only=True)
class Probed(Answer):
    scenario: Played
    seen: str | None
    candidates: int
    probes: tuple[Ranked, ...]


@dataclass(frozen=True, kw_only=True)
class Probe(InquiryRequest):
    title = _("Choose a probe")
    summary = _("Rank the party's actions by how few candidates each would leave.")
    slow = True
    leading = ("seen",)
    example: ClassVar = {"scenario": "curaga-probe", "seen": "2070 2070 2162 2277"}

    seen: Annotated[str, PROSE] | None = option(
        _("What you saw"),
        _("As for `ransu ff5 identify`. Leave it out for all states."),
        default=None,
    )

    def answer(self, job: Job) -> Probed:
        inquiry, deadline = self.inquiry(), Deadline(job, self.seconds)
        with blaming("seen"):
            clues = inquiry.read(self.seen or "")
            finding = inquiry.find(clues, deadline) if clues else None
            weights = _weights(inquiry, finding)
        trials = try_probes(inquiry.setup, weights, deadline)
        ranked = [_ranked(inquiry.setup, move, trial) for move, trial in trials if trial]
        at_once = _("The action is made from the states now, by the party as it is set up.")
        return Probed(
            scenario=self.played(inquiry.setup),
            seen=write_notes(clues) or None,
            candidates=STATES if weights is None else sum(weights.values()),
            probes=tuple(sorted(ranked, key=lambda each: (each.expected, each.worst, each.mp))),
            method=Method("exact", len(ranked) == len(trials)),
            assumptions=(
                (*assumed(inquiry, clues, finding), Assumption("at_once", "rule", at_once))
                if finding
                else ()
            ),
        )


def _weights(inquiry: Inquiry, finding: Finding | None) -> Weights:
    if finding is None:
        return None if len(inquiry.starts) == STATES else Counter(inquiry.starts)
    if not finding.complete or finding.candidates is None:
        raise InputError(_("Too many starts fit to go through. Note more, or leave this out."))
    if not finding.errors:
        raise InputError(_("No start fits these notes. `ff5 identify` says why."))
    return Counter(now for _origin, now in {(c.origin, c.now) for c in finding.candidates})


def _ranked(setup: Setup, move: Move, trial: Trial) -> Ranked:
    who, cursor, split = unit_names(setup.units), move.intent.cursor, trial.split
    target = _EVERY_ONE if cursor.every else who[slots_in(cursor.slots)[0]]
    return Ranked(
        member=who[move.slot],
        action=move.choice.name,
        target=target if move.choice.aim & (Aim.ONE | Aim.ALL) else None,
        do=move.line,
        expected=split.expected,
        worst=split.worst,
        certain=Probability.counted(split.certain, split.of),
        expected_if_all_hit=trial.if_all_hit.expected if trial.if_all_hit else None,
        draws=(trial.draws[0], trial.draws[-1]),
        mp=trial.mp,
        changes_table=trial.changes_table,
        may_kill=trial.may_kill,
        ends_battle=trial.ends_battle,
    )
