"""How much each of a party's actions would tell about the generator's state."""

from collections import Counter
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import replace
from functools import partial
from time import time
from typing import Final, NamedTuple

from ransu.ff5.data.constants import MONSTERS, NONE, PARTY, Aim
from ransu.ff5.data.records import Stats, Weapon
from ransu.ff5.data.tables import rulebook
from ransu.ff5.engine.actions.action import Action
from ransu.ff5.engine.actions.field import lay_out
from ransu.ff5.engine.splitting import DiceBranch, branches
from ransu.ff5.engine.stream import table_of
from ransu.ff5.identify.bare import Turn
from ransu.ff5.identify.fits import Deadline
from ransu.ff5.scenario import Setup
from ransu.ff5.scenario.menu_commands import MenuCommand, all_moves
from ransu.workers import WorkerPool

_ALWAYS: Final = 100

Weights = Mapping[int, int] | None
"""How many candidates are in each state. None is one in each of the 65,536."""


class Split(NamedTuple):
    """How an action parts `of` candidates. `certain` of them would then be the only one left."""

    of: int
    expected: float
    worst: int
    certain: int


class ProbeResult(NamedTuple):
    """`if_all_hit` is for an action that shows numbers and can miss."""

    split: Split
    if_all_hit: Split | None
    draws: range
    mp: int
    changes_table: bool
    may_kill: bool
    ends_battle: bool


def try_probes(
    setup: Setup, weights: Weights, deadline: Deadline
) -> list[tuple[MenuCommand, ProbeResult | None]]:
    """Each action that the menus offer, where its cursor opens. Those not reached have no trial."""
    moves = list(_offered(setup))
    with WorkerPool(deadline.job, len(moves)) as crew:
        work = partial(_trials, setup, weights, deadline.at)
        trials = [trial for share in crew.spread(work, moves) for trial in share]
    return list(zip(moves, trials + [None] * len(moves), strict=False))


def _offered(setup: Setup) -> Iterator[MenuCommand]:
    scene = lay_out(rulebook(), setup.units, setup.formation, setup.save)
    for moves in all_moves(setup).values():
        kinds = set()
        for move in moves:
            cursor = move.intent.cursor
            usual = cursor.slots & (MONSTERS if move.choice.aim & Aim.ENEMY else PARTY)
            if usual and (move.choice, cursor.every) not in kinds and move.order(scene):
                kinds.add((move.choice, cursor.every))
                yield move


def _trials(
    setup: Setup, weights: Weights, deadline: float, moves: Sequence[MenuCommand]
) -> list[ProbeResult | None]:
    return [_trial(setup, move, weights, deadline) for move in moves]


class _Upshot(NamedTuple):
    """What one way of falling does, besides what it shows."""

    draws: int
    mp: int
    changes_table: bool
    kills: bool
    ends_battle: bool
    misses: bool
    hurts: bool


def _trial(
    setup: Setup, move: MenuCommand, weights: Weights, deadline: float
) -> ProbeResult | None:
    turn = _turn(setup, setup.units, move)
    looks, upshots = Counter[object](), set()
    for action, branch in branches(turn.make, weights):
        if time() > deadline:
            return None
        looks[tuple([hit.seen() for hit in action.hits])] += _weight(branch, weights)
        upshots.add(_upshot(turn, action, branch))
    most = _Upshot(*map(max, zip(*upshots, strict=True)))
    sure = _if_all_hit(setup, move, weights) if most.misses and most.hurts else None
    draws = range(min(upshots).draws, most.draws + 1)
    return ProbeResult(
        _split(looks), sure, draws, most.mp, most.changes_table, most.kills, most.ends_battle
    )


def _upshot(turn: Turn, action: Action, branch: DiceBranch) -> _Upshot:
    before, after = turn.field.units, action.field.units
    # At either end of the list of tables a shift folds back, so one state is not enough.
    some = zip(branch.before()[:3], branch.after(), strict=False)
    return _Upshot(
        branch.draws,
        before[turn.slot].mp - after[turn.slot].mp,
        any(table_of(start) != table_of(end) for start, end in some),
        any(before[slot].hp and not after[slot].hp for slot in turn.field.slots),
        action.field.escaping or bool(action.field.outcome),
        not all(hit.landed for hit in action.hits),
        any(hit.damage != NONE for hit in action.hits),
    )


def _if_all_hit(setup: Setup, move: MenuCommand, weights: Weights) -> Split:
    turn = _turn(setup, {slot: _unerring(stats) for slot, stats in setup.units.items()}, move)
    looks = Counter[object]()
    for action, branch in branches(turn.make, weights):
        looks[tuple([hit.damage for hit in action.hits])] += _weight(branch, weights)
    return _split(looks)


def _unerring(stats: Stats) -> Stats:
    def sure(weapon: Weapon | None) -> Weapon | None:
        if weapon is None or not 0 < weapon.blow.hit < _ALWAYS:
            return weapon
        return replace(weapon, blow=replace(weapon.blow, hit=_ALWAYS))

    return replace(stats, evade=0, magic_evade=0, right=sure(stats.right), left=sure(stats.left))


def _turn(setup: Setup, units: Mapping[int, Stats], move: MenuCommand) -> Turn:
    scene = lay_out(rulebook(), units, setup.formation, setup.save)
    return Turn(scene, move.slot, move.intent.order(scene))


def _weight(branch: DiceBranch, weights: Weights) -> int:
    return branch.count if weights is None else sum(weights[state] for state in branch.before())


def _split(looks: Counter[object]) -> Split:
    sizes = list(looks.values())
    return Split(sum(sizes), sum(n * n for n in sizes) / sum(sizes), max(sizes), sizes.count(1))
