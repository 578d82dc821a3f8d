"""How long it takes to find the generator's state, from seeded random starts.

Run it with a compiled copy. `--starts N` sets how many Siren starts are searched for over all
65,536, which takes seconds each; the other figures are always over 100.
"""

import argparse
import json
import random
import statistics
import time
from collections.abc import Callable
from pathlib import Path

from ransu.catalogue.documents import Document
from ransu.ff5 import is_compiled
from ransu.ff5.engine.rng import STATES, TableDice, indices_of, state_of
from ransu.ff5.engine.stream import table_of
from ransu.ff5.identify.bare import turns_of
from ransu.ff5.identify.note_writer import NoteWriter
from ransu.ff5.identify.search import StateSearch
from ransu.ff5.questions.identify import IdentifyAnswer
from ransu.ff5.questions.track import TrackAnswer
from ransu.ff5.scenario import read_setup
from ransu.ff5.screen import ScreenKind
from ransu.ff5.survey.replay import replay
from ransu.forms.questions import QUESTIONS

STARTS = random.Random(2006).sample(range(STATES), 100)
TWO_ROUNDS = 12
FURTHER = 12
HELD = Path(__file__).parents[1] / "tests/ff5/held"


def curaga() -> None:
    setup = read_setup(Document.example("curaga-probe"))
    [turn] = turns_of(setup, setup.units)
    seconds, unique = [], 0
    for start in STARTS:
        notes = " ".join(str(hit.healing) for hit in turn.make(TableDice(start)).hits)
        began = time.perf_counter()
        search = StateSearch(setup)
        fits = search.find(search.read(notes))
        seconds.append(time.perf_counter() - began)
        assert start in fits.starts
        unique += len(fits.starts) == 1
    show("Curaga probe", seconds)
    print(f"  one candidate from {unique} of {len(STARTS)} starts")


def siren(count: int) -> None:
    """Through the `track` question, so each time covers the whole answer but its wording."""
    setup = read_setup(Document.example("siren-2006"))
    write, first, further, left = NoteWriter(setup).write, [], [], []
    for start in STARTS[:count]:
        events = replay(setup, start).events
        entries = [write(event).en for event in events if event.kind == ScreenKind.ACTION]
        enter = tracker(start)
        seconds, candidates = enter(", ".join(entries[:TWO_ROUNDS]))
        first.append(seconds)
        left.append(candidates)
        further += [enter(entry)[0] for entry in entries[TWO_ROUNDS : TWO_ROUNDS + FURTHER]]
    show("Siren's first two rounds, over all starts", first)
    print(f"  candidates left: median {statistics.median(left):g}, most {max(left)}")
    show("Each further observation", further)


def held() -> None:
    """Ten actions noted from the game's own code, while four members held A."""
    rows = [json.loads(line) for line in (HELD / "notes.jsonl").read_text().splitlines()]
    asked = {"scenario": Document.open(HELD / "byblos.toml"), "hands": "held"}
    for what, one_table in (("one table", True), ("all starts", False)):
        seconds = []
        for row in rows:
            tables = [table_of(state_of(*row["state"]))] if one_table else []
            began = time.perf_counter()
            raw = {**asked, "seen": [row["notes"]], "tables": tables}
            answer = QUESTIONS["ff5 identify"].ask(raw).answer
            seconds.append(time.perf_counter() - began)
            assert isinstance(answer, IdentifyAnswer)
            assert tuple(row["state"]) in answer.start_states
        show(f"A held against Byblos, over {what}", seconds)


def tracker(start: int) -> Callable[[str], tuple[float, int]]:
    """Enters notes in one log, and gives the seconds taken and the candidates left."""
    log = None

    def enter(notes: str) -> tuple[float, int]:
        nonlocal log
        began = time.perf_counter()
        raw = {"scenario": "siren-2006", "log": log, "seen": notes}
        answer = QUESTIONS["ff5 track"].ask(raw).answer
        seconds = time.perf_counter() - began
        assert isinstance(answer, TrackAnswer)
        assert answer.method.complete
        assert indices_of(start) in answer.start_states
        log = Document("log", answer.log.text())
        return seconds, answer.candidates

    return enter


def show(what: str, seconds: list[float]) -> None:
    median, worst = statistics.median(seconds) * 1000, max(seconds) * 1000
    print(f"{what}: median {median:,.0f} ms, worst {worst:,.0f} ms, of {len(seconds)}")


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--starts", type=int, default=15)
    count = parser.parse_args().starts
    print("Engine:", "compiled" if is_compiled() else "uncompiled")
    curaga()
    siren(count)
    held()
