"""How long FF5 surveys take, in wall time on all cores, and that the time is linear."""

import json
import os
import subprocess
import sys
import time
from dataclasses import replace

from ransu.catalogue.documents import Document
from ransu.ff5 import is_compiled
from ransu.ff5.engine.rng import STATES, TableDice
from ransu.ff5.scenario import Setup, read_setup
from ransu.ff5.survey.replay import begin
from ransu.ff5.survey.starts import shuffled_starts

SCALE = 1 if is_compiled() else 32


def whole_command(name: str, starts: int, *flags: str) -> None:
    line = [sys.executable, "-m", "ransu", "ff5", "survey", name, "--sample", str(starts)]
    line += [*flags, "--json"]
    began, cpu_before = time.perf_counter(), os.times().children_user
    answer = json.loads(subprocess.run(line, capture_output=True, check=True).stdout)
    seconds, cpu = time.perf_counter() - began, os.times().children_user - cpu_before
    counts = {ending: each["count"] for ending, each in answer["outcomes"].items() if each["count"]}
    asked = " ".join([name, *flags])
    print(f"{asked}, {starts:,} starts: {seconds:.1f} s ({cpu:.1f} s of CPU), {counts}")


def peak_memory() -> None:
    if sys.platform == "linux":
        import resource

        megabytes = resource.getrusage(resource.RUSAGE_CHILDREN).ru_maxrss / 1024
        print(f"The largest process, of the command and its workers: {megabytes:.0f} MB")


def on_one_core(name: str, starts: int, limit: int) -> None:
    setup = Setup.of(replace(read_setup(Document.example(name)).scenario, max_ticks=limit))
    states, ticks = shuffled_starts()[:starts], 0
    began = time.process_time()
    for state in states:
        run = begin(setup, TableDice(state))
        run.play()
        ticks += run.battle.tick
    seconds = time.process_time() - began
    print(
        f"{name}, {starts:,} starts, limit {limit:,}: {ticks:,} ticks, {seconds:.2f} s of CPU, "
        f"{seconds / ticks * 1e9:.0f} ns a tick"
    )


def main() -> None:
    print("Compiled" if is_compiled() else f"Uncompiled, so from one start in {SCALE}")
    whole_command("siren-guard", STATES // SCALE)
    whole_command("siren-guard", STATES // SCALE, "--input-delay", "1")
    peak_memory()
    whole_command("berserk-shinryu", 4096 // SCALE)
    for starts in (2_000, 20_000):
        on_one_core("siren-guard", starts // SCALE, 24_000)
    for limit in (3_000, 30_000):
        on_one_core("mini-berserkers", 128 // SCALE, limit)


if __name__ == "__main__":
    main()
