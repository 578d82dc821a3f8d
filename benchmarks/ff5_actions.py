"""The CPU time of the calculator's exact distribution, against running all 65,536 states."""

import time
from collections import Counter

from ransu.ff5 import is_compiled
from ransu.ff5.calculator.matchup import Matchup, Side
from ransu.ff5.engine.rng import STATES, TableDice
from ransu.ff5.notation.character import Character

ACTIONS = {
    "Sword": ("Fight", "Ragnarok"),
    "Axe (92 values)": ("Fight", "Titan's Axe"),
    "Firaga": ("Firaga",),
    "Meteor": ("Meteor",),
    "Rapid Fire, two weapons": ("Rapid Fire", "Ragnarok", "Titan's Axe"),
}


def compare(name: str, command: str, *weapons: str) -> None:
    abilities = ("Dual-Wield",) if len(weapons) > 1 else ()
    attacker = Side(Character(level=60, gear=weapons, abilities=abilities))
    action = Matchup(attacker=attacker, target=Side("Mindflayer"), command=command).action
    start = time.process_time()
    split = action.odds.map(lambda result: result.damage)
    middle = time.process_time()
    singly = Counter(
        sum(max(hit.damage, 0) for hit in action.play(TableDice(state)).hits)
        for state in range(STATES)
    )
    fast, slow = middle - start, time.process_time() - middle
    assert split.weights == singly
    print(f"| {name} | {fast * 1000:,.1f} | {slow * 1000:,.0f} | {slow / fast:.1f} |")


if __name__ == "__main__":
    print("Compiled" if is_compiled() else "Uncompiled")
    print("| Action | Exact, ms | State by state, ms | Ratio |\n|---|---|---|---|")
    for name, words in ACTIONS.items():
        compare(name, *words)
