"""A plan as an answer: its set-up, its steps, and what each should show."""

from collections.abc import Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass
from typing import NamedTuple

from ransu.catalogue.names import Named
from ransu.ff5.actions.field import Outcome
from ransu.ff5.battle.state import Battle
from ransu.ff5.data.vocabulary import (
    FIRST_MONSTER,
    MONSTERS,
    NONE,
    PARTY,
    Aim,
    Status,
    Statuses,
    slots_in,
)
from ransu.ff5.research.identify.fights import Paused
from ransu.ff5.research.planning.goal import Goal
from ransu.ff5.research.planning.holding import Holding
from ransu.ff5.research.planning.planner import Plan, find_plan
from ransu.ff5.research.planning.rehearsal import Scene
from ransu.ff5.research.planning.saved import FORMAT, OtherStart, SavedStep, Start
from ransu.ff5.research.planning.search import Budget, Verdict
from ransu.ff5.research.planning.steps import MOST_PATIENCE, Course, Step
from ransu.ff5.rng import indices_of
from ransu.ff5.scenario import Setup
from ransu.ff5.scenario.file import Wish
from ransu.ff5.scenario.notation import read_line
from ransu.ff5.screen import Sight, unit_names
from ransu.ff5.words import names
from ransu.ff5.words.choices import read_choice
from ransu.job import Job
from ransu.questions.answer import Answer, Assumption, Method
from ransu.questions.ff5.replay import Shown, shown_of
from ransu.questions.ff5.scenario import Played, Repeat, assumptions_of, repeat_of
from ransu.wording import Name, Wording

_ = Wording("ff5_plans")

_PROBE = 3  # commands of a member's list


class Outset(NamedTuple):
    """A battle to plan from, the state that it began in, and the delay of its menus so far.

    Its `twins` came by other ways to stand just as it does.
    """

    state: int
    course: Course
    delay: int
    twins: Sequence["Outset"] = ()


@dataclass(frozen=True, kw_only=True)
class Instruction(SavedStep):
    """`before` runs to the anchor, if there is one, and `then` to the next menu.

    Where a step `varies` with the candidate or the delay, whatever differs is left out.
    """

    member: Name
    command: Name
    targets: tuple[Name, ...]
    before: tuple[Shown, ...]
    then: tuple[Shown, ...]
    varies: bool


@dataclass(frozen=True, kw_only=True)
class Outfit:
    """`probe` is what the scenario has them do first, which the notes of `--seen` record."""

    slot: int
    row: str
    abilities: tuple[Name, ...]
    mastered: tuple[Name, ...]
    gear: tuple[Name, ...]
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
    loop: Repeat | None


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


@dataclass(frozen=True, kw_only=True)
class Planned(Answer):
    """`found` is for a plan that a person can play. It holds for `covered` of the `candidates`.

    `state` is the one in which the first of those that it holds for began, and `left` is how
    that one ends, if with neither a win nor a loop.
    """

    format: int = FORMAT
    found: bool
    verdict: Verdict
    goal: Wish
    prize: Prize
    scenario: Played
    outfits: tuple[Outfit, ...]
    state: tuple[int, int]
    candidates: int
    covered: int
    start: Start | None
    other_starts: tuple[OtherStart, ...]
    steps: tuple[Instruction, ...]
    hold: Hold | None
    left: tuple[Remaining, ...] | None
    positions: int
    limits: Limits


def candidates_of(setup: Setup, paused: Iterable[Paused], holds: bool) -> list[Outset]:
    """Those that differ in what can follow. `holds` is whether their delays can be relied on."""
    found: dict[object, list[Outset]] = {}
    for each in paused:
        battle, delay = each.moment.battle, each.moment.delay
        delays = setup.delays if delay == NONE else (delay if delay > 0 else NONE,)
        for held in delays if holds else (NONE,):
            course = Course(battle, held)
            rows = tuple(unit.back_row for unit in battle.field.occupants(MONSTERS))
            candidate = Outset(each.origin.start, course, max(held, delay))
            found.setdefault((course.key(), rows), []).append(candidate)
    return [first._replace(twins=twins) for first, *twins in found.values()]


def planned(
    name: str, setup: Setup, wish: Wish, candidates: Sequence[Outset], budget: Budget, job: Job
) -> Planned:
    """Searches from the candidates, of which there is at least one. `name` is the scenario's."""
    courses = [each.course for each in candidates]
    plan = find_plan(setup, courses, Goal.of(wish, setup), budget, job)
    return sheet_of(plan, name, setup, wish, candidates, budget)


def sheet_of(
    plan: Plan, name: str, setup: Setup, wish: Wish, candidates: Sequence[Outset], budget: Budget
) -> Planned:
    goal, who = Goal.of(wish, setup), unit_names(setup.units)
    lead = candidates[next(iter(plan.covered), 0)]
    return Planned(
        found=plan.verdict == "playable",
        verdict=plan.verdict,
        goal=wish,
        prize=_prize(goal),
        scenario=Played.of(name, setup),
        outfits=tuple(_outfit(setup, slot) for slot in sorted(setup.fighters)),
        state=indices_of(lead.state),
        candidates=len(candidates),
        covered=len(plan.covered),
        start=_start(lead) if plan.run else None,
        other_starts=_other_starts(lead, [candidates[n] for n in plan.covered]),
        steps=tuple(_instruction(*each, who) for each in zip(plan.steps, plan.scenes, strict=True)),
        hold=_hold(setup, plan) if goal.loop else None,
        left=_left(plan.run.battle, who) if plan.run and not goal.loop else None,
        positions=plan.positions,
        limits=Limits(seconds=budget.seconds, commands=budget.commands, animations=MOST_PATIENCE),
        method=Method("search", complete=plan.verdict == "unreachable"),
        assumptions=tuple(_assumptions(setup, plan, goal, candidates)),
    )


def _prize(goal: Goal) -> Prize:
    return Prize(
        drops=tuple(Named.of(names.items()[item]) for item in goal.drops),
        steal=None if goal.steal == NONE else Named.of(names.items()[goal.steal]),
        outcome=goal.outcome.name if goal.outcome else None,
    )


def _outfit(setup: Setup, slot: int) -> Outfit:
    fighter = setup.fighters[slot]
    build = fighter.build()
    lines = fighter.first or fighter.repeat
    return Outfit(
        slot=slot + 1,
        row=fighter.row,
        abilities=tuple(names.abilities()[ability].name for ability in build.abilities),
        mastered=tuple(names.jobs()[job].name for job in build.mastered),
        gear=tuple(names.gear().find(piece).name for piece in fighter.gear),
        probe=tuple(read_choice(read_line(line).deed.command).name for line in lines[:_PROBE]),
    )


def _start(candidate: Outset) -> Start:
    battle = candidate.course.battle
    behind = (unit.slot for unit in battle.field.occupants(MONSTERS) if unit.back_row)
    return Start(
        tick=battle.tick,
        state_then=indices_of(battle.dice.state),
        delay=candidate.delay if candidate.delay > 0 else None,
        back_row=tuple(slot - FIRST_MONSTER + 1 for slot in behind),
    )


def _other_starts(lead: Outset, covered: Sequence[Outset]) -> tuple[OtherStart, ...]:
    by_state: dict[int, Outset] = {}
    for candidate in covered:
        for each in (candidate, *candidate.twins):
            by_state.setdefault(each.state, each)
    return tuple(
        OtherStart(**vars(_start(each)), state=indices_of(state))
        for state, each in by_state.items()
        if state != lead.state
    )


def _left(battle: Battle, who: Mapping[int, Name]) -> tuple[Remaining, ...] | None:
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


def _instruction(step: Step, scene: Scene, who: Mapping[int, Name]) -> Instruction:
    move, order = step.move, scene.order
    aimed = order.targets | order.second_targets if move.choice.aim & (Aim.ONE | Aim.ALL) else 0
    return Instruction(
        **vars(SavedStep.of(step)),
        member=who[move.slot],
        command=move.choice.name,
        targets=tuple(who[slot] for slot in slots_in(aimed)),
        before=tuple(shown_of(sight, who) for sight in _shared(scene.before)),
        then=tuple(shown_of(sight, who) for sight in _shared(scene.then)),
        varies=any(way != ways[0] for ways in (scene.before, scene.then) for way in ways),
    )


def _shared(ways: Sequence[Sequence[Sight]]) -> Iterator[Sight]:
    """What shows in every one of them, without any numbers that differ."""
    others = [list(way) for way in ways[1:]]
    for sight in ways[0]:
        twins = [next((s for s in way if s[:3] == sight[:3]), None) for way in others]
        if None not in twins:
            for way, twin in zip(others, filter(None, twins), strict=True):
                del way[: way.index(twin) + 1]
            yield sight if all(twin == sight for twin in twins) else sight._replace(marks=())


def _hold(setup: Setup, plan: Plan) -> Hold | None:
    if plan.run is None:
        return None
    loops = plan.run.rounds.loops
    return Hold(
        commands=tuple(dict.fromkeys(move.choice.name for move in Holding(setup).moves.values())),
        ending=plan.run.ending,
        tick=plan.run.battle.tick,
        loop=repeat_of(loops[-1], setup) if loops else None,
    )


def _assumptions(
    setup: Setup, plan: Plan, goal: Goal, candidates: Sequence[Outset]
) -> Iterator[Assumption]:
    delays = sorted({each.course.held for each in candidates} - {NONE})
    if delays and (goal.loop or any(step.timing == "held" for step in plan.steps)):
        about = _(
            "A held button's delay, in ticks, is {delay}. Yours may differ: --seen with a range "
            "of delays finds it.",
            delay="/".join(map(str, delays)),
        )
        yield Assumption("held_delay", "rule", about, delays[0], "--input-delay 1-8")
    yield from (each for each in assumptions_of(setup) if each.key != "input_delay")
