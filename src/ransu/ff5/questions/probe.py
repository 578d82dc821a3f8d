"""Which of this party's actions would say most about the generator's state?"""

from collections import Counter
from dataclasses import dataclass
from typing import Annotated, ClassVar

from ransu.catalogue.structure import PROSE
from ransu.chance import Probability
from ransu.errors import InputError, blaming
from ransu.ff5.data.constants import Aim, slots_in
from ransu.ff5.engine.rng import STATES
from ransu.ff5.identify.fits import Deadline, Fits
from ransu.ff5.identify.notes import write_notes
from ransu.ff5.identify.probes import ProbeResult, Weights, try_probes
from ransu.ff5.identify.search import StateSearch
from ransu.ff5.questions.inquiry import NotesRequest, assumed
from ransu.ff5.questions.scenario import ScenarioSummary, scenario_blocks
from ransu.ff5.scenario import Setup
from ransu.ff5.scenario.menu_commands import MenuCommand
from ransu.ff5.screen import unit_names
from ransu.forms.answer import Answer, Assumption, Method
from ransu.forms.request import option
from ransu.i18n import Name, Text, Wording, listed
from ransu.job import Job
from ransu.render.blocks import Cell, Column, Report, Table
from ransu.render.numbers import span

_ = Wording("ff5_identify")

_EVERY_ONE = Name("all", "全体")


@dataclass(frozen=True, kw_only=True)
class RankedProbe:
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
class ProbeAnswer(Answer):
    scenario: ScenarioSummary
    seen: str | None
    candidates: int
    probes: tuple[RankedProbe, ...]


@dataclass(frozen=True, kw_only=True)
class ProbeRequest(NotesRequest):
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

    def answer(self, job: Job) -> ProbeAnswer:
        inquiry, deadline = self.inquiry(), Deadline(job, self.seconds)
        with blaming("seen"):
            clues = inquiry.read(self.seen or "")
            finding = inquiry.find(clues, deadline) if clues else None
            weights = _weights(inquiry, finding)
        trials = try_probes(inquiry.setup, weights, deadline)
        ranked = [_ranked(inquiry.setup, move, trial) for move, trial in trials if trial]
        at_once = _("The action is made from the states now, by the party as it is set up.")
        return ProbeAnswer(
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


def _weights(inquiry: StateSearch, finding: Fits | None) -> Weights:
    if finding is None:
        return None if len(inquiry.starts) == STATES else Counter(inquiry.starts)
    if not finding.complete or finding.candidates is None:
        raise InputError(_("Too many starts fit to go through. Note more, or leave this out."))
    if not finding.errors:
        raise InputError(_("No start fits these notes. `ff5 identify` says why."))
    return Counter(now for _origin, now in {(c.origin, c.now) for c in finding.candidates})


def _ranked(setup: Setup, move: MenuCommand, trial: ProbeResult) -> RankedProbe:
    who, cursor, split = unit_names(setup.units), move.intent.cursor, trial.split
    target = _EVERY_ONE if cursor.every else who[slots_in(cursor.slots)[0]]
    return RankedProbe(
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


_ROWS_SHOWN = 15


def report(answer: ProbeAnswer) -> Report:
    inputs: list[tuple[Text, Cell]] = [(_("Seen"), answer.seen)] if answer.seen else []
    blocks = scenario_blocks(answer.scenario, *inputs, (_("Candidates"), answer.candidates))
    return Report(_headline(answer), [*blocks, _table(answer)])


def _headline(answer: ProbeAnswer) -> Text:
    if not answer.probes or answer.probes[0].worst == answer.candidates:
        if not answer.method.complete:
            return _("No probe was found before the search was cut short.")
        if answer.candidates == 1:
            return _("One candidate is left, so no probe is needed.")
        return _("None of this party's actions tells the candidates apart.")
    best = answer.probes[0]
    return _(
        "Best probe: {member}'s {action}. Of {n:,} candidates it leaves {expected:,.2f} on "
        "average, and {worst:,} at worst.",
        member=best.member,
        action=_action(best),
        n=answer.candidates,
        expected=best.expected,
        worst=best.worst,
    )


def _table(answer: ProbeAnswer) -> Table:
    columns = [
        Column("member", _("Member")),
        Column("action", _("Action")),
        Column("expected", _("Expected")),
        Column("worst", _("Worst")),
        Column("certain", _("Leaves one")),
        Column("expected_if_all_hit", _("If all hit")),
        Column("draws", _("Draws")),
        Column("side_effects", _("Side effects")),
    ]
    rows: list[list[Cell]] = [
        [
            probe.member,
            _action(probe),
            probe.expected,
            probe.worst,
            probe.certain,
            probe.expected_if_all_hit,
            span(*probe.draws),
            _side_effects(probe),
        ]
        for probe in answer.probes
    ]
    telling = sum(probe.worst < answer.candidates for probe in answer.probes)
    return Table(_("Candidates left"), columns, rows, shown=min(telling, _ROWS_SHOWN))


def _action(probe: RankedProbe) -> Text:
    if probe.target is None:
        return probe.action
    return _("{action} on {target}", action=probe.action, target=probe.target)


def _side_effects(probe: RankedProbe) -> Text:
    effects = (
        (f"{probe.mp} MP", probe.mp),
        (_("changes table"), probe.changes_table),
        (_("may kill"), probe.may_kill),
        (_("may end the battle"), probe.ends_battle),
    )
    return listed(effect for effect, applies in effects if applies)
