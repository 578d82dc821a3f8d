"""FF5 scenarios, surveys, identification and plans, at their usual sizes and at ten times those."""

from concurrent.futures import ThreadPoolExecutor
from typing import Any

from growth import Growing, compare

import ransu
from ransu import ff5
from ransu.catalogue.documents import Document
from ransu.ff5 import is_compiled
from ransu.ff5.identify.note_terms import NoteTerms
from ransu.ff5.identify.note_writer import NoteWriter
from ransu.ff5.identify.notes import read_notes
from ransu.ff5.scenario import read_setup

SCALE = 1 if is_compiled() else 10
UNDYING = """
format = 1
formation = "Goblin"
monsters = [{ name = "Goblin", set = { max_hp = 65535, attack = 0 } }]
[[party]]
name = "Bartz"
level = 1
set = { max_hp = 9999, defence = 255 }
"""


def ask(question: str, scenario: str | Document, **flags: Any) -> None:
    with ThreadPoolExecutor(1) as in_this_process:
        ransu.ask(f"ff5 {question}", scenario, executor=in_this_process, **flags).json()


def lines(count: int) -> None:
    first = ", ".join(f'"Attack @{delay + 1}"' for delay in range(count))
    read_setup(Document("long", f"{UNDYING}first = [{first}]"))


def replay(ticks: int) -> None:
    fight = Document("long", UNDYING + 'repeat = ["Attack"]')
    ask("replay", fight, state="1,2", max_ticks=ticks, draws=True)


def survey(starts: int) -> None:
    ask("survey", "siren-guard", sample=starts)


def sweep(cells: int) -> None:
    ask("survey", "siren-guard", vary=f"input_delay=1-{cells}", sample=200 // SCALE)


def reading(entries: int) -> None:
    read_notes("Bear Hug\n" * entries, NoteTerms(read_setup(Document.example("siren-2006"))))


def tables(count: int) -> None:
    ask("identify", "siren-2006", seen="Haste, Libra, Sleep, Attack", tables=list(range(count)))


def actions(count: int) -> None:
    setup = read_setup(Document.example("siren-win"))
    events = ff5.Scenario.example("siren-win").replay("163,91").events
    notes = [NoteWriter(setup).write(event).en for event in events if event.actor.slot > 3][:count]
    ask("identify", "siren-win", seen=", ".join(notes), tables=71)


def search(positions: int) -> None:
    budget = {"positions": positions, "seconds": 3600}
    ask("plan", "siren-rescue", state="176,255", win=True, loop=False, **budget)


if __name__ == "__main__":
    compare(
        [
            Growing("Lines in a scenario's list", lines, 100),
            Growing("Ticks of a replay, with every draw", replay, 20_000),
            Growing("Starts of a survey", survey, 4_000 // SCALE),
            Growing("Surveys in a sweep", sweep, 8),
            Growing("Entries of notes, read", reading, 200),
            Growing("Tables searched for a start", tables, 4 if is_compiled() else 1),
            Growing("Actions noted, searched", actions, 40),
            Growing("Positions of a plan's search", search, 5_000 // SCALE),
        ]
    )
