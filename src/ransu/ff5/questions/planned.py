"""A plan as an answer: its set-up, its steps, and what each should show."""

from collections.abc import Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass
from typing import NamedTuple

from ransu.catalogue.names import Named
from ransu.ff5.candidate import Candidate
from ransu.ff5.data.constants import (
    FIRST_MONSTER,
    MONSTERS,
    NONE,
    PARTY,
    Aim,
    Status,
    Statuses,
    slots_in,
)
from ransu.ff5.engine.actions.field import Outcome
from ransu.ff5.engine.battle.state import BattleState
from ransu.ff5.engine.rng import indices_of
from ransu.ff5.identify.battles import BattleFit
from ransu.ff5.notation import names
from ransu.ff5.notation.choices import read_choice
from ransu.ff5.plan.budget import SearchBudget
from ransu.ff5.plan.folding import Fold, folds_in
from ransu.ff5.plan.holding import Holding
from ransu.ff5.plan.objective import Objective
from ransu.ff5.plan.planner import FoundPlan, find_plan
from ransu.ff5.plan.saved import FORMAT, EarlierCommand, OtherStart, SavedStep, Start
from ransu.ff5.plan.search import Verdict
from ransu.ff5.plan.steps import MOST_PATIENCE, PlanStep
from ransu.ff5.plan.verify import Sights, StepViews, ending_of_hold
from ransu.ff5.questions.replay import Shown, shown_of
from ransu.ff5.questions.scenario import (
    ESTIMATED_TIMING,
    LoopSummary,
    ScenarioSummary,
    assumptions_of,
    repeat_of,
)
from ransu.ff5.scenario import Setup
from ransu.ff5.scenario.file import Goal
from ransu.ff5.scenario.lines import read_line, span_text
from ransu.ff5.screen import ScreenEvent, ScreenKind, unit_names
from ransu.forms.answer import Answer, Assumption, Method
from ransu.i18n import Name, Wording
from ransu.job import Job

_ = Wording("ff5_plans")

_PROBE = 3  # commands of a member's list


class Outset(NamedTuple):
    """A moment to plan from, and the state that its battle began in.

    Its `twins` began in other states, and have reached this same one.
    """

    state: int
    moment: Candidate
    twins: Sequence["Outset"] = ()


@dataclass(frozen=True, kw_only=True)
class Anchor:
    """The action to confirm during, once those that are `passed` have gone by at the open menu."""

    actor: Name
    name: Name
    kind: str
    captioned: bool
    has_numbers: bool
    passed: tuple[Name, ...]


@dataclass(frozen=True, kw_only=True)
class Instruction(SavedStep):
    """`before` runs to the anchor, if there is one, and `then` to the next menu.

    Where a step `varies` with the candidate or the delay, whatever differs is left out.
    """

    member: Name
    command: Name
    targets: tuple[Name, ...]
    anchor: Anchor | None
    before: tuple[Shown, ...]
    then: tuple[Shown, ...]
    varies: bool


@dataclass(frozen=True, kw_only=True)
class Sheet:
    """`repeats` are the stretches of the `steps` that say the same again."""

    steps: tuple[Instruction, ...]
    repeats: tuple[Fold, ...]
    hold: "Hold | None"
    branches: tuple["BranchSheet", ...]


@dataclass(frozen=True, kw_only=True)
class BranchSheet(Sheet):
    """For when, `after_step` of the sheet above, the screen shows `seen` and `menu` is open.

    If it is `while_waiting`, that is since the next menu opened, and otherwise until it did.
    """

    after_step: int
    while_waiting: bool
    seen: tuple[Shown, ...]
    menu: Name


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
class Hold:
    """What follows the steps of a plan for a loop."""

    commands: tuple[Name, ...]
    ending: str
    tick: int
    loop: LoopSummary | None


@dataclass(frozen=True, kw_only=True)
class Remaining:
    """A member or a monster as the plan ends. `fallen` are the statuses that put it out."""

    name: Name
    hp: int
    max_hp: int
    fallen: tuple[Name, ...]


@dataclass(frozen=True, kw_only=True)
class Limits:
    seconds: float
    commands: int
    animations: int
    positions: int


@dataclass(frozen=True, kw_only=True)
class PlanAnswer(Answer, Sheet):
    """`found` is for a plan that a person can play. Its steps hold for `covered` of the
    `candidates`, and with its branches it has `served` so many.

    `state` is the one in which the first of those that it holds for began, and `left` is how
    that one ends, if with neither a win nor a loop. It has no `hands` under an exact input delay.
    """

    format: int = FORMAT
    found: bool
    verdict: Verdict
    goal: Goal
    prize: Prize
    scenario: ScenarioSummary
    outfits: tuple[Outfit, ...]
    state: tuple[int, int]
    candidates: int
    covered: int
    served: int
    hands: str | None
    cursor_memory: bool
    start: Start | None
    other_starts: tuple[OtherStart, ...]
    left: tuple[Remaining, ...] | None
    positions: int
    timed_out: bool
    limits: Limits


def candidates_of(paused: Iterable[BattleFit]) -> list[Outset]:
    """Those that differ in what can follow. A row that has not shown yet is taken as the front."""
    found: dict[object, list[Outset]] = {}
    for each in paused:
        moment = each.moment._replace(open_rows=0)
        rows = tuple(unit.stats.back_row for unit in moment.battle.field.occupants(MONSTERS))
        found.setdefault((moment.key(), rows), []).append(Outset(each.origin.start, moment))
    return [first._replace(twins=twins) for first, *twins in found.values()]


def planned(
    name: str,
    setup: Setup,
    wish: Goal,
    candidates: Sequence[Outset],
    budget: SearchBudget,
    job: Job,
) -> PlanAnswer:
    """Searches from the candidates, of which there is at least one. `name` is the scenario's."""
    moments = [each.moment for each in candidates]
    plan = find_plan(setup, moments, Objective.of(wish, setup), budget, job, may_branch=True)
    return sheet_of(plan, name, setup, wish, candidates, budget)


def sheet_of(
    plan: FoundPlan,
    name: str,
    setup: Setup,
    wish: Goal,
    candidates: Sequence[Outset],
    budget: SearchBudget,
) -> PlanAnswer:
    goal, who = Objective.of(wish, setup).in_the_end(), unit_names(setup.units)
    lead = candidates[next(iter(plan.covered), 0)]
    has_probe = lead.moment.battle.tick > 0
    return PlanAnswer(
        **vars(_sheet(plan, setup, goal)),
        found=plan.verdict == "playable",
        verdict=plan.verdict,
        goal=wish,
        prize=_prize(goal),
        scenario=ScenarioSummary.of(name, setup),
        outfits=tuple(_outfit(setup, slot, has_probe) for slot in sorted(setup.fighters)),
        state=indices_of(lead.state),
        candidates=len(candidates),
        covered=len(plan.covered),
        served=len(plan.served),
        hands=setup.hands.name or None,
        cursor_memory=setup.save.cursor_memory,
        start=_start(lead.moment) if plan.run else None,
        other_starts=_other_starts(plan, lead, candidates),
        left=_left(plan.run.battle, who) if plan.run and not goal.loop else None,
        positions=plan.positions,
        timed_out=plan.timed_out,
        limits=Limits(
            seconds=budget.seconds,
            commands=budget.commands,
            animations=MOST_PATIENCE,
            positions=budget.most_positions,
        ),
        method=Method("search", complete=plan.verdict == "unreachable"),
        assumptions=tuple(_assumptions(setup, plan, goal, lead.moment)),
    )


def _sheet(plan: FoundPlan, setup: Setup, goal: Objective) -> Sheet:
    who = unit_names(setup.units)
    steps = tuple(_instruction(*each, who) for each in zip(plan.steps, plan.scenes, strict=True))
    branches = tuple(
        BranchSheet(
            **vars(_sheet(own, setup, goal)),
            after_step=turning.steps,
            while_waiting=turning.waited,
            seen=tuple(shown_of(sight, who) for sight in turning.sights),
            menu=who[turning.menu],
        )
        for turning, _starts, _places, own in plan.branches
    )
    said = [(step.member, step.command, step.targets, step.timing, step.anchor) for step in steps]
    last_turning = max((branch.after_step + 1 for branch in branches), default=0)
    return Sheet(
        steps=steps,
        repeats=tuple(folds_in(said, last_turning)),
        hold=_hold(setup, plan) if goal.loop else None,
        branches=branches,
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


def _start(moment: Candidate) -> Start:
    battle, exact = moment.battle, moment.controller.hands.exact
    behind = (unit.slot for unit in battle.field.occupants(MONSTERS) if unit.stats.back_row)
    return Start(
        tick=battle.tick,
        state_then=indices_of(battle.dice.state),
        delay=exact.start if len(exact) == 1 else None,
        back_row=tuple(slot - FIRST_MONSTER + 1 for slot in behind),
        given=tuple(map(EarlierCommand.of, moment.given)),
    )


def _other_starts(
    plan: FoundPlan, lead: Outset, candidates: Sequence[Outset]
) -> tuple[OtherStart, ...]:
    by_state: dict[int, OtherStart] = {}
    for place in sorted(plan.served, key=lambda place: place not in plan.covered):
        candidate = candidates[place]
        moment, own = plan.sheet_for(place, candidate.moment)
        steps = None if own is plan else tuple(map(SavedStep.of, own.steps, own.scenes))
        for twin in (candidate, *candidate.twins):
            start = _start(_as_reached_by(twin.moment, candidate.moment, moment))
            other = OtherStart(**vars(start), state=indices_of(twin.state), steps=steps)
            by_state.setdefault(twin.state, other)
    return tuple(other for state, other in by_state.items() if state != lead.state)


def _as_reached_by(twin: Candidate, candidate: Candidate, later: Candidate) -> Candidate:
    """A twin comes to `later` as the candidate does, but it may be at another tick."""
    battle, ahead = later.battle.copy(), twin.battle.tick - candidate.battle.tick
    battle.tick += ahead
    since = (each._replace(tick=each.tick + ahead) for each in later.given[len(candidate.given) :])
    return later._replace(battle=battle, given=(*twin.given, *since))


def _left(battle: BattleState, who: Mapping[int, Name]) -> tuple[Remaining, ...] | None:
    if battle.outcome == Outcome.VICTORY:
        return None
    return tuple(
        Remaining(
            name=who[unit.slot],
            hp=unit.hp,
            max_hp=unit.stats.max_hp,
            fallen=tuple(names.names_in(Status, unit.status & Statuses.FALLEN)),
        )
        for unit in battle.field.occupants(battle.field.in_play | PARTY)
    )


def _instruction(step: PlanStep, scene: StepViews, who: Mapping[int, Name]) -> Instruction:
    move, order = step.move, scene.order
    aimed = order.targets | order.second_targets if move.choice.aim & (Aim.ONE | Aim.ALL) else 0
    return Instruction(
        **vars(SavedStep.of(step, scene)),
        member=who[move.slot],
        command=move.choice.name,
        targets=tuple(who[slot] for slot in slots_in(aimed)),
        anchor=_anchor(scene, who) if step.timing == "anchored" else None,
        before=tuple(shown_of(sight, who) for sight in _shared(scene.before)),
        then=tuple(shown_of(sight, who) for sight in _shared(scene.then)),
        varies=any(way != ways[0] for ways in (scene.before, scene.then) for way in ways),
    )


def _anchor(scene: StepViews, who: Mapping[int, Name]) -> Anchor:
    *passed, anchor = _actions(scene.before[0])[-len(scene.cue.looks) :]
    return Anchor(
        actor=who[anchor.actor],
        name=anchor.name,
        kind=anchor.kind,
        captioned=anchor.captioned,
        has_numbers=scene.cue.has_numbers,
        passed=tuple(sight.name for sight in passed if sight.name.en or sight.marks),
    )


def _actions(sights: Sights) -> Sights:
    return tuple(
        sight for sight in sights if sight.kind in (ScreenKind.ACTION, ScreenKind.FORM_CHANGE)
    )


def _shared(ways: Sequence[Sights]) -> Iterator[ScreenEvent]:
    """What shows in every one of them, up to where they part, without any numbers that differ."""
    if len({tuple(sight[:3] for sight in way) for way in ways}) > 1:
        ways = list(map(_actions, ways))  # as poison and the like may come between any two
    for first, *others in zip(*ways, strict=False):
        if any(other[:3] != first[:3] for other in others):
            return
        yield first if all(other == first for other in others) else first._replace(marks=())


def _hold(setup: Setup, plan: FoundPlan) -> Hold | None:
    if plan.run is None:
        return None
    loops = plan.run.rounds.loops
    return Hold(
        commands=tuple(dict.fromkeys(move.choice.name for move in Holding(setup).moves.values())),
        ending=ending_of_hold(plan.run),
        tick=plan.run.battle.tick,
        loop=repeat_of(loops[-1], setup) if loops else None,
    )


def _assumptions(
    setup: Setup, plan: FoundPlan, goal: Objective, start: Candidate
) -> Iterator[Assumption]:
    exact = start.controller.hands.exact
    if exact and (goal.loop or any(step.timing == "held" for step in plan.steps)):
        about = _(
            "A held command is taken after exactly {delay} ticks, which takes an emulator.",
            delay=span_text(exact),
        )
        yield Assumption("held_delay", "rule", about, exact.start, "--hands held")
    if any(scene.estimated for scene in plan.scenes):
        yield ESTIMATED_TIMING
    of_tactics = ("input_delay", "hands", ESTIMATED_TIMING.key)
    yield from (each for each in assumptions_of(setup) if each.key not in of_tactics)
