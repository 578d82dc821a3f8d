"""The CPU time of the calculator's exact distribution, against running all 65,536 states."""

import time
from collections import Counter

from ransu.ff5 import is_compiled
from ransu.ff5.engine.rng import STATES, TableDice
from ransu.ff5.questions.damage import DamageRequest
from ransu.forms.request import read_request

ACTIONS = {
    "Sword": {"weapon": "Ragnarok"},
    "Axe (92 values)": {"weapon": "Titan's Axe"},
    "Firaga": {"command": "Firaga"},
    "Meteor": {"command": "Meteor"},
    "Rapid Fire, two weapons": {
        "command": "Rapid Fire",
        "abilities": "Dual-Wield",
        "weapon": "Ragnarok",
        "left": "Titan's Axe",
    },
}


def compare(name: str, words: dict[str, str]) -> None:
    request, _remarks = read_request(DamageRequest, {"level": 60, "target": "Mindflayer", **words})
    exchange = request.scene().exchange
    start = time.process_time()
    split = exchange.odds.map(lambda upshot: upshot.damage)
    middle = time.process_time()
    singly = Counter(
        sum(max(hit.damage, 0) for hit in exchange.play(TableDice(state)).hits)
        for state in range(STATES)
    )
    fast, slow = middle - start, time.process_time() - middle
    assert split.weights == singly
    print(f"| {name} | {fast * 1000:,.1f} | {slow * 1000:,.0f} | {slow / fast:.1f} |")


if __name__ == "__main__":
    print("Compiled" if is_compiled() else "Uncompiled")
    print("| Action | Exact, ms | State by state, ms | Ratio |\n|---|---|---|---|")
    for name, words in ACTIONS.items():
        compare(name, words)
