"""How often, and how quickly, the bundled goals get a plan that a person can play.

Starts are seeded. A plan that needs an exact tick does not count as found. The Siren studies are:

    siren-158      every start that outlasts her at an input delay of 1
    siren-win      a sample of those, on to her death
    siren-any      a sample of all starts, known from the first tick
    siren-late     the same, after two rounds of holding Guard, with the battle then known exactly
    siren-2006     163,91, the start that was won in 2006, in each slot and at several weights
"""

import argparse
import random
import time
from collections import Counter
from collections.abc import Iterator
from concurrent.futures import ProcessPoolExecutor
from dataclasses import replace
from statistics import median
from typing import NamedTuple

from ransu.catalogue.documents import Document
from ransu.ff5 import is_compiled
from ransu.ff5.engine.rng import STATES, TableDice, state_of
from ransu.ff5.paused import PausedBattle
from ransu.ff5.plan.budget import SearchBudget
from ransu.ff5.plan.objective import Objective
from ransu.ff5.plan.planner import find_plan
from ransu.ff5.scenario import Setup, read_setup
from ransu.ff5.scenario.variants import varied
from ransu.ff5.survey.replay import begin
from ransu.job import Job

SHORT = ("tinker-bell", "rare-steal", "four-drops")
SIREN = ("siren-158", "siren-win", "siren-any", "siren-late", "siren-2006")
WEIGHTS = (0, 8, 16, 24)  # each 8 add a tick to his gauge


class Case(NamedTuple):
    setup: Setup
    state: int
    rounds_held: int = 0
    label: str = ""


class Attempt(NamedTuple):
    verdict: str
    cpu_seconds: float
    timings: list[str]
    ticks: int


def example(name: str) -> Setup:
    return read_setup(Document.example(name))


def cases(study: str, starts: int, seed: int) -> Iterator[Case]:
    sample = random.Random(seed).sample(range(STATES), starts)
    if study in SHORT:
        yield from (Case(example(study), state) for state in sample)
        return
    siren = example("siren-rescue")
    if study == "siren-2006":
        yield from _in_2006(siren)
    elif study in ("siren-any", "siren-late"):
        yield from (Case(siren, state, 2 if study == "siren-late" else 0) for state in sample)
    elif study == "siren-158":
        yield from (Case(siren, state) for state in _outlasting())
    else:
        to_win = siren.with_settings(goal=replace(siren.scenario.goal, win=True))
        chosen = random.Random(seed).sample(_outlasting(), min(starts, 158))
        yield from (Case(to_win, state) for state in chosen)


def _outlasting() -> list[int]:
    setup = example("siren-guard-potion").with_settings(input_delay="1")
    return [s for s in range(STATES) if begin(setup, TableDice(s)).play() == "outlasted"]


def _in_2006(siren: Setup) -> Iterator[Case]:
    for slot in range(1, 5):
        for weight in WEIGHTS:
            galuf, *others = siren.scenario.party
            party = (replace(galuf, set=replace(galuf.set, weight=weight)), *others)
            fallen = f"ally {2 if slot == 1 else 1}"
            moves = tuple(move.replace("ally 2", fallen) for move in siren.scenario.goal.moves)
            goal = replace(siren.scenario.goal, moves=moves)
            setup = varied(siren.with_settings(party=party, goal=goal), "slot", slot)
            yield Case(setup, state_of(163, 91), label=f"slot {slot}, weight {weight}")


def attempt(case: Case) -> Attempt:
    setup, began = case.setup, time.process_time()
    run = begin(setup, TableDice(case.state))
    for _round in range(case.rounds_held and case.rounds_held + 1):
        run.play_round()
    if run.ending:
        return Attempt("lost before planning", 0, [], 0)
    goal, budget = (
        Objective.of(setup.scenario.goal, setup),
        SearchBudget(600, positions=SearchBudget().most_positions),
    )
    plan = find_plan(setup, [PausedBattle(run.battle, run.controller)], goal, budget, Job())
    timings: list[str] = [step.timing for step in plan.steps]
    ticks = plan.run.battle.tick if plan.run else 0
    return Attempt(plan.verdict, time.process_time() - began, timings, ticks)


def show(study: str, attempts: list[Attempt]) -> None:
    verdicts = Counter(each.verdict for each in attempts)
    found = [each for each in attempts if each.verdict == "playable"]
    seconds = [each.cpu_seconds for each in attempts if each.cpu_seconds]
    print(f"{study}: {len(found)} of {len(attempts)} found; {dict(verdicts)}")
    print(f"  CPU seconds: median {median(seconds):.2f}, longest {max(seconds):.1f}")
    if found:
        lengths, ticks = [len(each.timings) for each in found], [each.ticks for each in found]
        timings = Counter(timing for each in found for timing in each.timings)
        print(f"  commands: {min(lengths)} to {max(lengths)}, median {median(lengths):g}")
        print(f"  ticks: median {median(ticks):g}, most {max(ticks)}")
        print(f"  steps by timing: {dict(timings)}", flush=True)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("studies", nargs="*", default=[*SHORT, *SIREN])
    parser.add_argument("--starts", type=int, default=100)
    parser.add_argument("--seed", type=int, default=1)
    parser.add_argument("--workers", type=int, default=2)
    given = parser.parse_args()
    print("compiled" if is_compiled() else "NOT compiled", flush=True)
    with ProcessPoolExecutor(given.workers) as pool:
        for study in given.studies:
            tried = list(cases(study, given.starts, given.seed))
            attempts = list(pool.map(attempt, tried))
            show(study, attempts)
            for case, each in zip(tried, attempts, strict=True):
                if case.label:
                    print(f"  {case.label}: {each.verdict}, {len(each.timings)} commands")


if __name__ == "__main__":
    main()
