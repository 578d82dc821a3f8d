"""Best play in small fights, against a plain solver in fractions that shares no code with ransu.

Every spell of the monster's costs MP, so the only loop is a round in which nothing changes.
"""

from collections import Counter, defaultdict
from fractions import Fraction as F  # noqa: N817
from functools import cache
from itertools import product
from pathlib import Path
from typing import NamedTuple

import pytest

HP, MONSTER_HP = 5, 6
# The hero's attack of 8 does 2 to 4, or 6 to 8 as a critical; the monster's does 1 to 3.
FIGHT = (
    f"slime --level 30 --hp {HP} --attack 8 --defence 0 --agility 9 --monster-hp {MONSTER_HP} "
    f"--data small.toml --set hp={MONSTER_HP},attack=6,defence=0,agility=9,evade=8,heals_at=4,"
    "resist_damage=2,resist_sleep=3,resist_stopspell=1,flee_level=1"
)
SMALL = """
moves.heal = {low = 4, high = 5}
moves.hurt = {low = 4, high = 5}
moves.herb = {low = 3, high = 4}
actions.heal = {low = 3, high = 3}
actions.hurt = {low = 4, high = 4}
"""
COSTS = {"heal": 3, "hurt": 2, "sleep": 2, "stopspell": 2}
AHEAD = F(sum(a * 9 // 256 < b * 9 // 256 for a, b in product(range(88), range(128))), 88 * 128)


class State(NamedTuple):
    mp: int
    herbs: int
    monster_mp: int
    hp: int = HP
    monster_hp: int = MONSTER_HP
    asleep: int = 0
    monster_asleep: int = 0
    sealed: bool = False
    escapes: int = 0
    ending: str = ""


def either(chance, this, that):
    return merged([(chance * p, s) for p, s in this] + [((1 - chance) * p, s) for p, s in that])


def merged(outcomes):
    chances = defaultdict(F)
    for p, state in outcomes:
        chances[state] += p
    return [(p, state) for state, p in chances.items() if p]


def surely(state, **changes):
    return [(F(1), state._replace(**changes))]


@cache
def hit(state, side, *amounts):
    most, fallen = {"hp": (HP, "lose"), "monster_hp": (MONSTER_HP, "win")}[side]
    left = [min(most, getattr(state, side) - amount) for amount in amounts]
    return [(F(1, len(left)), state._replace(**{side: n}, ending=fallen * (n < 1))) for n in left]


def stir(state, side, chances):
    tries = getattr(state, side)
    sleeps_on = surely(state, **{side: min(tries + 1, 3)})
    return either(chances[tries - 1], surely(state, **{side: 0}), sleeps_on)


@cache
def hero_turn(s, move, guarded=False, free=False):
    if s.asleep:
        return stir(s, "asleep", [F(1, 4), F(1, 2), F(3, 4)])
    s = s._replace(mp=s.mp - COSTS.get(move, 0), herbs=s.herbs - (move == "herb"))
    if move in COSTS and s.sealed:
        return surely(s)

    def strike(amounts):
        return hit(s, "monster_hp", *(n // 2 if guarded else n for n in amounts))

    if move == "attack":
        blow = either(F(1, 32), strike(8 * n // 64 for n in range(55, 66)), strike([2, 3, 4]))
        return either(F(0 if s.monster_asleep else 8, 64), surely(s), blow)
    escape = 1 if free else [F(1, 2), F(1, 2), F(3, 4), F(7, 8)][s.escapes]
    return {
        "flee": either(escape, surely(s, ending="fled"), surely(s, escapes=min(s.escapes + 1, 3))),
        "herb": hit(s, "hp", -3, -4),
        "heal": hit(s, "hp", -4, -5),
        "hurt": either(F(2, 7), surely(s), strike([4, 5])),
        "sleep": either(F(3, 7), surely(s), surely(s, monster_asleep=s.monster_asleep or 1)),
        "stopspell": either(F(1, 7), surely(s), surely(s, monster_mp=0)),
    }[move]


@cache
def monster_turn(s, action):
    if s.monster_asleep:
        return stir(s, "monster_asleep", [F(0), F(1, 4), F(1, 2)])
    if COSTS.get(action, 0) > s.monster_mp:
        return surely(s)
    s = s._replace(monster_mp=s.monster_mp - COSTS.get(action, 0))
    return {
        "attack": either(F(0 if s.asleep else 1, 64), surely(s), hit(s, "hp", 1, 2, 3)),
        "hurt": hit(s, "hp", 4),
        "heal": hit(s, "monster_hp", -3),
        "sleep": either(F(3, 8), surely(s, asleep=1), surely(s)),
        "stopspell": either(F(3, 8), surely(s, sealed=True), surely(s)),
        "defend": surely(s),
        "flee": surely(s, ending="fled"),
    }[action]


def draws(s, slots):
    if s.monster_asleep:
        return {None: F(1)}
    blocked = {"sleep": s.asleep, "stopspell": s.sealed, "heal": s.monster_hp > 4}
    mix, undecided = Counter(), F(1)
    for _draw in range(8):
        for action in slots:
            mix[action] += 0 if blocked.get(action) else undecided / 8
        undecided = 1 - mix.total()
    mix["attack"] += undecided
    return +mix


def then(first, second):
    return [(p * q, t) for p, s in first for q, t in (surely(s) if s.ending else second(s))]


def exchange(s, move, action):
    def hero(state):
        return hero_turn(state, move, guarded=action == "defend")

    def monster(state):
        return monster_turn(state, action)

    return either(1 if move == "flee" else AHEAD, then(hero(s), monster), then(monster(s), hero))


def solve(start, slots, menu, goal):
    def options(s):
        paid = [m for m in menu if s.mp >= COSTS.get(m, 0) and (m != "herb" or s.herbs)]
        return [None] if s.asleep else [m for m in paid if not (s.sealed and m in COSTS)]

    def after(s, move):
        mix = draws(s, slots).items()
        ways = merged((q * p, t) for action, q in mix for p, t in exchange(s, move, action))
        again = sum(p for p, state in ways if state == s)
        return mean((p, state) for p, state in ways if state != s) / (1 - again)

    @cache
    def worth(s):
        if s.ending:
            return F(s.ending == "win" if goal == "win" else s.ending != "lose")
        return max(after(s, move) for move in options(s))

    def mean(outcomes):
        return sum(p * worth(state) for p, state in outcomes)

    free = max(mean(hero_turn(start, move, free=True)) for move in options(start))
    ambush = sum(p * mean(monster_turn(start, a)) for a, p in draws(start, slots).items())
    return free / 32 + ambush * F(31, 1024) + worth(start) * F(31, 32) ** 2


@pytest.mark.parametrize(
    ("start", "others", "menu", "goal"),
    [
        (State(3, 1, 0), "defend flee", "attack,herb,heal,hurt", "win"),
        (State(2, 0, 3), "heal heal hurt", "attack,hurt,sleep,stopspell", "win"),
        (State(2, 0, 2), "sleep sleep stopspell", "attack,hurt", "win"),
        (State(0, 0, 2), "sleep hurt flee", "attack,flee", "survive"),
    ],
)
def test_best_play_is_what_fractions_give(start, others, menu, goal, command):
    slots = (others.split() + ["attack"] * 8)[:8]
    settings = ",".join(f"slots_{action}={n}" for action, n in Counter(slots).items())
    Path("small.toml").write_text(SMALL)
    answer = command.json(
        f"dq1 odds {FIGHT} --set mp={start.monster_mp},{settings} --mp {start.mp} "
        f"--herbs {start.herbs} --plan best --allow {menu} --goal {goal}"
    )
    exact = solve(start, slots, menu.split(","), goal)
    assert abs(answer["chance"]["p"] - exact) <= answer["error"] + 1e-14 < 1e-9
    assert answer["best"]["chance"]["p"] <= exact + 1e-10
