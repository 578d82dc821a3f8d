"""A survey's winning starts, grouped by how they open on screen."""

from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass, replace
from functools import cache

from ransu.ff5.scenario import Setup
from ransu.ff5.screen import KNOCKED_OUT, attack_name, unit_names
from ransu.ff5.survey.results import StartResult
from ransu.ff5.survey.rounds import FELL
from ransu.i18n import Name

Moves = tuple[tuple[Name, Name], ...]
"""Who was seen to do what."""

_SHORT_ROUND = 4


@dataclass(frozen=True)
class Fork:
    """A round as it was seen, after those above it. Of `starts` that open so, `winners` win.

    `next` splits them by the following round, until all win or the openings run out.
    """

    moves: Moves
    starts: int
    winners: tuple[int, ...]
    next: tuple["Fork", ...]


def winning_openings(setup: Setup, fates: Sequence[StartResult]) -> tuple[Fork, ...]:
    """The likeliest first."""
    who = unit_names(setup.units)

    @cache
    def seen(moves: tuple[tuple[int, int], ...]) -> Moves:
        named = (
            (
                who[slot],
                KNOCKED_OUT if attack == FELL else attack_name(attack, setup.units[slot].id),
            )
            for slot, attack in moves
        )
        return tuple((actor, name) for actor, name in named if name is not None)

    return _forks(fates, 0, seen, setup.wins)


def _forks(
    fates: Iterable[StartResult],
    depth: int,
    seen: Callable[[tuple[tuple[int, int], ...]], Moves],
    wins: tuple[str, ...],
) -> tuple[Fork, ...]:
    by_moves: dict[tuple[tuple[int, int], ...], list[StartResult]] = {}
    for fate in fates:
        if depth < len(fate.opening) or (not depth and fate.ending in wins):
            by_moves.setdefault(fate.opening[depth] if fate.opening else (), []).append(fate)
    alike: dict[Moves, list[StartResult]] = {}
    for moves, group in by_moves.items():
        alike.setdefault(seen(moves), []).extend(group)
    forks = []
    for shown, group in alike.items():
        if winners := tuple(sorted(fate.state for fate in group if fate.ending in wins)):
            further = _forks(group, depth + 1, seen, wins) if len(winners) < len(group) else ()
            forks.append(_joined(Fork(shown, len(group), winners, further)))
    return tuple(sorted(forks, key=lambda fork: (-len(fork.winners), fork.winners)))


def _joined(fork: Fork) -> Fork:
    """A short round whose winners all go on in one way is told together with the next."""
    if len(fork.moves) < _SHORT_ROUND and [each.winners for each in fork.next] == [fork.winners]:
        return replace(fork.next[0], moves=fork.moves + fork.next[0].moves)
    return fork
