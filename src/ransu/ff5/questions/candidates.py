"""The candidates that a player's notes leave, as the JSON of `identify` and `track` has them."""

from collections.abc import Iterable
from dataclasses import dataclass, replace
from typing import Any, Self, TypeAlias

from ransu.ff5.engine.rng import indices_of
from ransu.ff5.identify.candidates import Candidate, Identification, Mismatch
from ransu.ff5.identify.notes import write_notes
from ransu.ff5.notation.state import RngState

State: TypeAlias = tuple[int, int]


@dataclass(frozen=True, kw_only=True)
class CandidateSummary:
    """`states_now` and `matches` are None where there are too many candidates to keep.

    After `watch` more actions, `left_then` states at most are left.
    """

    candidates: int
    start_states: tuple[State, ...]
    tables: tuple[int, ...]
    multipliers: tuple[int, ...] | None
    states_now: tuple[State, ...] | None
    watch: int | None
    left_then: int | None
    danger: int | None
    depends_on_timing: bool
    matches: tuple[Candidate, ...] | None

    @classmethod
    def of(cls, found: Identification) -> Self:
        guesses, kept = sorted(found.fits.errors), found.fits.kept is not None
        multipliers = tuple(sorted({guess.multiplier for guess in guesses}))
        return cls(
            candidates=len(guesses),
            start_states=tuple(indices_of(guess.start) for guess in guesses),
            tables=found.fits.tables,
            multipliers=multipliers if found.search.multipliers else None,
            states_now=_pairs(found.states_now) if kept else None,
            watch=found.watch,
            left_then=None if found.watch is None else found.forecast.left_after(found.watch),
            danger=found.danger,
            depends_on_timing=found.depends_on_timing,
            matches=tuple(map(_with_pairs, found.candidates)) if kept else None,
        )


@dataclass(frozen=True, kw_only=True)
class Conflict:
    """The `entry` of the notes, counted from 1, that removed the last candidate.

    `nearest` have the fewest mismatches, of which up to `mismatches_allowed` were looked for.
    """

    entry: int
    noted: str
    fitting_prefix: str
    prefix: CandidateSummary
    nearest: CandidateSummary
    mismatches: int | None
    mismatches_allowed: int
    nearest_complete: bool
    blamed: tuple[Mismatch, ...]

    @classmethod
    def of(cls, found: Identification) -> Self | None:
        if (no_fit := found.no_fit) is None:
            return None
        return cls(
            entry=no_fit.culprit + 1,
            noted=found.notes[no_fit.culprit].text,
            fitting_prefix=write_notes(found.notes[: no_fit.culprit]),
            prefix=CandidateSummary.of(replace(found, fits=no_fit.prefix)),
            nearest=CandidateSummary.of(found.nearest),
            mismatches=min(no_fit.nearest.errors.values(), default=None),
            mismatches_allowed=no_fit.allowed,
            nearest_complete=no_fit.nearest.complete,
            blamed=found.blamed,
        )


def _pairs(states: Iterable[RngState]) -> tuple[State, ...]:
    return tuple(state[:2] for state in states)


def _with_pairs(each: Candidate) -> Candidate:
    """JSON gives a state as two numbers, without the selector, which is 0 for every candidate."""
    pairs: Any = {"start_state": each.start_state[:2], "states_now": _pairs(each.states_now)}
    return replace(each, **pairs)
