"""What do I press, and when, to get this?"""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from typing import Annotated, ClassVar

from ransu.catalogue.names import Named
from ransu.catalogue.structure import PROSE, Between
from ransu.errors import InputError, blaming
from ransu.ff5.data.constants import (
    NONE,
)
from ransu.ff5.engine.battle.tactics import exactly
from ransu.ff5.engine.rng import TableDice
from ransu.ff5.identify.battles import BattleFit
from ransu.ff5.identify.fits import Deadline
from ransu.ff5.identify.search import StateSearch, check_delays
from ransu.ff5.notation import names
from ransu.ff5.notation.choices import read_choice
from ransu.ff5.notation.state import read_state
from ransu.ff5.paused import PausedBattle, situations
from ransu.ff5.plan.budget import SearchBudget
from ransu.ff5.plan.objective import Objective
from ransu.ff5.plan.planner import MOST_CANDIDATES
from ransu.ff5.plan.sheet import Plan, make_plan
from ransu.ff5.plan.steps import MOST_PATIENCE
from ransu.ff5.questions.scenario import (
    ESTIMATED_TIMING,
    ScenarioRequest,
    ScenarioSummary,
    assumptions_of,
)
from ransu.ff5.scenario import Setup
from ransu.ff5.scenario.file import Goal
from ransu.ff5.scenario.limits import MOST_LISTED, check_length
from ransu.ff5.scenario.lines import read_line, span_text
from ransu.ff5.survey.starts import Table, states_within
from ransu.forms.answer import Answer, Assumption, Method
from ransu.forms.request import option
from ransu.i18n import Name, Text, Wording
from ransu.job import Job

_ = Wording("ff5_plans")

_PROBE = 3  # commands of a member's list


@dataclass(frozen=True, kw_only=True)
class Outfit:
    """`probe` is what the scenario has them do first, which the notes of `--seen` record.

    `cursor` is the command that the last fight should leave their cursor on.
    """

    slot: int
    row: str
    abilities: tuple[Name, ...]
    mastered: tuple[Name, ...]
    gear: tuple[Name, ...]
    cursor: Name
    probe: tuple[Name, ...]


@dataclass(frozen=True, kw_only=True)
class Prize:
    drops: tuple[Named, ...]
    steal: Named | None
    outcome: Name | None


@dataclass(frozen=True, kw_only=True)
class Limits:
    seconds: float
    commands: int
    animations: int
    positions: int


@dataclass(frozen=True, kw_only=True)
class PlanAnswer(Answer, Plan):
    prize: Prize
    scenario: ScenarioSummary
    outfits: tuple[Outfit, ...]
    cursor_memory: bool
    limits: Limits


@dataclass(frozen=True, kw_only=True)
class PlanRequest(ScenarioRequest):
    title = _("Plan")
    summary = _("Find commands that a person can time, and that end in a drop, a steal or a win.")
    slow = True
    example: ClassVar = {"scenario": "rare-steal", "state": "17,203"}

    state: str | None = option(
        _("Start state"), _("The generator as the battle begins, as in 17,203."), default=None
    )
    seen: Annotated[str, PROSE] | None = option(
        _("Seen so far"),
        _("Notes as for `ransu ff5 identify`. The plan goes on from the last, so pause there."),
        default=None,
    )
    tables: tuple[Table, ...] = option(
        _("Tables"), _("Look for --seen only on these, which is quicker."), default=(), rare=True
    )
    drop: tuple[str, ...] = option(
        _("Drop"), _('As in "Soot x4". Each goal replaces that of the scenario.'), default=()
    )
    steal: str | None = option(_("Steal"), default=None, names=names.items)
    outcome: str | None = option(
        _("Outcome"), _('Of a random command, as in "Sword Dance".'), default=None, rare=True
    )
    win: bool | None = option(_("Win"), default=None, rare=True)
    loop: bool | None = option(
        _("Safe loop"), _("End where holding the button is safe."), default=None, rare=True
    )
    seconds: Annotated[float, Between(0.1, 3600)] = option(
        _("Seconds to search"),
        _("The most that the search may take. It tries 5,000 positions for each of them."),
        default=SearchBudget.seconds,
        rare=True,
    )
    positions: Annotated[int, Between(1, 100_000_000)] | None = option(
        _("Positions to try"),
        _("In place of the number that follows from --seconds."),
        default=None,
        rare=True,
    )
    commands: Annotated[int, Between(1, 500)] = option(
        _("Most commands"), default=SearchBudget.commands, rare=True
    )

    def answer(self, job: Job) -> PlanAnswer:
        setup = self.setup()
        if setup.scenario.bare:
            raise InputError(_("A plan needs a battle, not bare actions."), "scenario")
        wish = self._wish(setup.scenario.goal)
        Objective.of(
            wish, setup
        )  # to refuse a goal that cannot be, before the search for the state
        candidates = self._seen(setup, job) if self.seen else self._start(setup)
        budget = SearchBudget(self.seconds, self.commands, self.positions)
        plan = make_plan(setup, wish, candidates, budget, job)
        return answer_of(plan, self.scenario.name, setup, budget)

    def timing_remarks(self) -> list[Text]:
        """From a known state, only a loop's held button can take the scenario's exact delay."""
        wish = self._wish(self.setup().scenario.goal)
        return super().timing_remarks() if self.seen or wish.loop else []

    def _wish(self, own: Goal) -> Goal:
        keys = ("drop", "steal", "outcome", "win", "loop")
        given = {key: getattr(self, key) for key in keys}
        with blaming("drop"):
            check_length(self.drop, MOST_LISTED)
        return replace(own, **{key: v for key, v in given.items() if v not in (None, ())})

    def _states(self) -> Sequence[int]:
        if self.state is None:
            return states_within(self.tables)
        if self.tables:
            raise InputError(_("A start state settles the table, so leave this out."), "tables")
        with blaming("state"):
            return [read_state(self.state).state]

    def _start(self, setup: Setup) -> list[PausedBattle]:
        if self.state is None:
            raise InputError(_("Give the start state, or what you have seen with --seen."), "state")
        check_delays(setup.hands.exact)
        [state] = self._states()
        return [
            PausedBattle(setup.encounter.start(TableDice(state)), setup.controller(), start=state)
        ]

    def _seen(self, setup: Setup, job: Job) -> list[PausedBattle]:
        inquiry = StateSearch(setup, same_delay=True, starts=self._states())
        with blaming("seen"):
            clues = inquiry.read(self.seen or "")
            if not clues:
                raise InputError(_("Note at least one action."))
            found = inquiry.find(clues, Deadline(job))
            paused = [each.moment for each in found.candidates or () if isinstance(each, BattleFit)]
            if not found.complete:
                raise InputError(_("The search for the state was cut short, so there is no plan."))
            if not found.errors:
                raise InputError(_("No start fits these notes. `ff5 identify` says why."))
            if not 0 < len(situations(paused)) <= MOST_CANDIDATES:
                raise InputError(
                    _(
                        "{n:,} starts still fit, in too many ways. Note a few more actions.",
                        n=len(found.starts),
                    )
                )
        return paused


def answer_of(plan: Plan, name: str, setup: Setup, budget: SearchBudget) -> PlanAnswer:
    """`name` is the scenario's."""
    has_probe = plan.start is not None and plan.start.tick > 0
    return PlanAnswer(
        **vars(plan),
        prize=_prize(Objective.of(plan.goal, setup)),
        scenario=ScenarioSummary.of(name, setup),
        outfits=tuple(_outfit(setup, slot, has_probe) for slot in sorted(setup.fighters)),
        cursor_memory=setup.save.cursor_memory,
        limits=Limits(
            seconds=budget.seconds,
            commands=budget.commands,
            animations=MOST_PATIENCE,
            positions=budget.most_positions,
        ),
        method=Method("search", complete=plan.verdict == "unreachable"),
        assumptions=tuple(_assumptions(plan, setup)),
    )


def _prize(goal: Objective) -> Prize:
    return Prize(
        drops=tuple(Named.of(names.items()[item]) for item in goal.drops),
        steal=None if goal.steal == NONE else Named.of(names.items()[goal.steal]),
        outcome=goal.outcome.name if goal.outcome else None,
    )


def _outfit(setup: Setup, slot: int, has_probe: bool) -> Outfit:
    fighter = setup.fighters[slot]
    build, menu = fighter.build(), setup.menus[slot]
    lines = (fighter.first or fighter.repeat) if has_probe else ()
    return Outfit(
        slot=slot + 1,
        row=fighter.row,
        abilities=tuple(names.abilities()[ability].name for ability in build.abilities),
        mastered=tuple(names.jobs()[job].name for job in build.mastered),
        gear=tuple(names.gear().find(piece).name for piece in fighter.gear),
        cursor=names.screen_name("commands", menu.lines[menu.cursor]),
        probe=tuple(read_choice(read_line(line).deed.command).name for line in lines[:_PROBE]),
    )


def _assumptions(plan: Plan, setup: Setup) -> Iterator[Assumption]:
    exact = exactly(plan.start.delay) if plan.start and plan.start.delay else setup.hands.exact
    if exact and (plan.hold or any(step.timing == "held" for step in plan.steps)):
        about = _(
            "A held command is taken after exactly {delay} ticks, which takes an emulator.",
            delay=span_text(exact),
        )
        yield Assumption("held_delay", "rule", about, exact.start, "--hands held")
    if plan.estimated_timing:
        yield ESTIMATED_TIMING
    of_tactics = ("input_delay", "hands", ESTIMATED_TIMING.key)
    yield from (each for each in assumptions_of(setup) if each.key not in of_tactics)
