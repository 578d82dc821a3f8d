"""How often, and how quickly, the bundled goals get a plan that a person can play.

Each example is planned from seeded random starts, two at a time. `siren-rescue` is given starts
that holding Guard would lose: first any, then those that last the two rounds that identify them.
A plan that needs an exact tick does not count as found.
"""

import argparse
import random
import time
from collections import Counter
from collections.abc import Iterator
from concurrent.futures import ProcessPoolExecutor
from functools import cache
from itertools import islice, repeat
from statistics import median
from typing import NamedTuple

from ransu.catalogue.documents import Document
from ransu.ff5 import is_compiled
from ransu.ff5.data.vocabulary import NONE
from ransu.ff5.research.planning.goal import Goal
from ransu.ff5.research.planning.planner import find_plan
from ransu.ff5.research.planning.search import Budget
from ransu.ff5.research.planning.steps import Course
from ransu.ff5.research.replay import begin
from ransu.ff5.rng import STATES, TableDice
from ransu.ff5.scenario import Setup, read_setup
from ransu.job import Job

SECONDS = {"tinker-bell": 30, "rare-steal": 30, "four-drops": 30, "siren-rescue": 3}


class Attempt(NamedTuple):
    verdict: str
    seconds: float
    cpu_seconds: float
    timings: list[str]


@cache
def setup_of(example: str) -> Setup:
    return read_setup(Document.example(example))


def starts(example: str, seed: int, rounds: int) -> Iterator[int]:
    setup = setup_of(example)
    for state in random.Random(seed).sample(range(STATES), STATES):
        run = begin(setup, TableDice(state))
        if not setup.scenario.goal.loop or (
            run.play() == "defeat" and len(run.rounds.begun) > rounds
        ):
            yield state


def attempt(example: str, state: int, seconds: float) -> Attempt:
    setup = setup_of(example)
    wall, cpu = time.perf_counter(), time.process_time()
    goal = Goal.of(setup.scenario.goal, setup)
    course = Course(setup.encounter.start(TableDice(state)), setup.delays[0] if goal.loop else NONE)
    plan = find_plan(setup, [course], goal, Budget(seconds), Job())
    timings: list[str] = [step.timing for step in plan.steps]
    return Attempt(plan.verdict, time.perf_counter() - wall, time.process_time() - cpu, timings)


def show(example: str, attempts: list[Attempt]) -> None:
    verdicts = Counter(each.verdict for each in attempts)
    found = [each for each in attempts if each.verdict == "playable"]
    seconds = [each.seconds for each in attempts]
    print(f"{example}: {len(found)} of {len(attempts)} found; {dict(verdicts)}")
    print(
        f"  seconds: median {median(seconds):.2f}, longest {max(seconds):.1f}; "
        f"median CPU {median(each.cpu_seconds for each in attempts):.2f}"
    )
    if found:
        lengths = [len(each.timings) for each in found]
        timings = Counter(timing for each in found for timing in each.timings)
        print(f"  commands: {min(lengths)} to {max(lengths)}, median {median(lengths):g}")
        print(f"  steps by timing: {dict(timings)}")


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("examples", nargs="*", default=list(SECONDS))
    parser.add_argument("--starts", type=int, default=100)
    parser.add_argument("--seed", type=int, default=1)
    parser.add_argument("--seconds", type=float, help="the budget for each start")
    given = parser.parse_args()
    print("compiled" if is_compiled() else "NOT compiled", flush=True)
    with ProcessPoolExecutor(2) as pool:
        for example in given.examples:
            for rounds in (0, 2) if setup_of(example).scenario.goal.loop else (0,):
                states = islice(starts(example, given.seed, rounds), given.starts)
                budget = repeat(given.seconds or SECONDS[example])
                title = f"{example}, lost after round {rounds}" if rounds else example
                show(title, list(pool.map(attempt, repeat(example), states, budget)))


if __name__ == "__main__":
    main()
