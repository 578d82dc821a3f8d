"""How fast the FF5 battle rules run on one core, from many starts. Times are CPU time."""

import time
from collections import Counter
from dataclasses import replace

from ransu.ff5 import is_compiled
from ransu.ff5.data.constants import CommandId, Element
from ransu.ff5.data.party import Build
from ransu.ff5.data.records import Save, Stats
from ransu.ff5.data.tables import formation, line_up, rulebook
from ransu.ff5.engine.actions.order import Order
from ransu.ff5.engine.battle.controller import Controller
from ransu.ff5.engine.battle.encounter import Encounter
from ransu.ff5.engine.battle.hands import with_exact_delays
from ransu.ff5.engine.battle.loop import Notice
from ransu.ff5.engine.battle.tactics import Entry, Tactic, exactly
from ransu.ff5.engine.rng import STATES, TableDice

SIREN, SHINRYU = 441, 437
KNIGHT, BERSERKER, GALUF = 0, 6, 2
BROADSWORD, DRAGON_LANCE, LEATHER_SHIELD = 13, 32, 129
AT_ONCE = with_exact_delays(exactly(1))  # so that the rules are timed, and not the hands


def against(id: int, party: dict[int, Stats]) -> Encounter:
    return Encounter(rulebook(), party | line_up(formation(id)), formation(id), Save())


def survey(name: str, encounter: Encounter, tactic: Tactic, starts: range, limit: int) -> None:
    endings: Counter[str] = Counter()
    ticks, began = 0, time.process_time()
    for state in starts:
        battle = encounter.start(TableDice(state))
        Controller({0: tactic}, AT_ONCE, {}).play(battle, limit)
        endings[battle.outcome or "unfinished"] += 1
        ticks += battle.tick
    seconds = time.process_time() - began
    print(f"{name}: {len(starts):,} starts, {ticks:,} ticks, {seconds:.2f} s, {dict(endings)}")


def time_copies(encounter: Encounter, times: int = 100_000) -> None:
    battle = encounter.start(TableDice(0))
    Controller({}, AT_ONCE, {}).play(battle, 1000, Notice.ACTED)
    for name, job in (("copy", battle.copy), ("hashed key", lambda: hash(battle.key()))):
        began = time.process_time()
        for _ in range(times):
            job()
        print(f"One {name}: {(time.process_time() - began) / times * 1e6:.1f} microseconds")


if __name__ == "__main__":
    print("Compiled" if is_compiled() else "Uncompiled, so from one start in 64")
    step = 1 if is_compiled() else 64
    galuf = Build(GALUF, KNIGHT, 1, right=BROADSWORD, left=LEATHER_SHIELD).stats()
    siren = against(SIREN, {0: replace(galuf, defence=3, magic_defence=3)})
    guard = Tactic(repeat=(Entry(Order(CommandId.GUARD)),))
    survey("Guarding against Siren", siren, guard, range(0, STATES, step), 16_000)
    berserkers = {
        slot: replace(Build(slot, BERSERKER, 66, right=DRAGON_LANCE).stats(), absorb=Element.WATER)
        for slot in range(4)
    }
    shinryu = against(SHINRYU, berserkers)
    survey("Berserkers against Shinryu", shinryu, Tactic(), range(0, STATES, 16 * step), 1200)
    time_copies(shinryu)
