"""How Dragon Quest I, Three Kingdoms III and FF4 grow with each size that a user controls."""

import os

os.environ.setdefault("OPENBLAS_NUM_THREADS", "1")  # as the command does

import io
from typing import Any

from growth import Growing, compare

import ransu

HERO = {"level": 17, "weapon": "flame_sword", "armour": "magic_armour"}
ROTO = {"level": 18, "weapon": "roto_sword", "armour": "roto_armour", "shield": "iron_shield"}


def odds(*monsters: str, **flags: Any) -> str:
    return ransu.ask("dq1 odds", monsters, ranges=False, **flags).text()


def trials(n: int) -> str:
    return ransu.ask("dq1 simulate", "demon_knight", trials=n, **HERO).text()


def cells(n: int) -> str:
    return ransu.ask("dq1 sweep", "demon_knight", vary=f"agility=1-{n}", **HERO).text()


def fights(n: int) -> str:
    return odds(*["dragonlord_1"] * n, **ROTO, hp=250, attack=250)


def rules(n: int) -> str:
    plan = ";".join(f"Healmore at {2 * k}-{2 * k + 1} HP" for k in range(60 - n, 60))
    return odds("dragonlord_2", **ROTO, mp=32, plan=plan)


def monster_hp(n: int) -> str:
    return odds("golem", **ROTO, set={"hp": n, "attack": 60})


def mp_of_rules(n: int) -> str:
    return odds("dragonlord_2", **ROTO, mp=n, plan="101/64/64/101")


def mp_of_best_play(n: int) -> str:
    return odds("dragonlord_2", **ROTO, mp=n, plan="best", allow="attack,healmore")


def roster_rows(n: int) -> str:
    rows = (f"Officer {k},Dong Zhuo,{k % 100},{k % 150},50" for k in range(n))
    roster = io.StringIO("\n".join(["name,lord,loyalty,compatibility,charm", *rows]))
    return ransu.ask("rotk3 rank", ruler="Cao Cao", roster=roster).text()


def envoys(n: int) -> str:
    return ransu.ask("rotk3 rank", ruler="Cao Cao", envoy=list(range(100, 100 + n))).text()


def defeated(n: int) -> str:
    return ransu.ask("ff4 drops", monsters=f"Imp x{n}").text()


if __name__ == "__main__":
    compare(
        [
            Growing("DQ1: trials", trials, 100_000),
            Growing("DQ1: cells of a sweep", cells, 30),
            Growing("DQ1: fights in a row", fights, 1),
            Growing("DQ1: rules in a plan", rules, 4),
            Growing("DQ1: the monster's HP", monster_hp, 99),
            Growing("DQ1: MP, under rules", mp_of_rules, 24),
            Growing("DQ1: MP, under best play", mp_of_best_play, 24),
            Growing("Three Kingdoms: rows of a roster", roster_rows, 200),
            Growing("Three Kingdoms: envoys", envoys, 10),
            Growing("FF4: monsters", defeated, 4),
        ]
    )
