"""What is left after a player's notes, as `identify` and `track` tell it."""

from collections import Counter
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from typing import Literal, Self, TypeAlias

from ransu.ff5.data.constants import FIRST_MONSTER, MONSTERS, NONE
from ransu.ff5.engine.rng import TableDice, indices_of
from ransu.ff5.engine.stream import table_of
from ransu.ff5.identify.answering import UNEVEN
from ransu.ff5.identify.battles import BattleFit
from ransu.ff5.identify.fits import Fit, Fits, Future, Origin
from ransu.ff5.identify.matching import NoteError
from ransu.ff5.identify.note_writer import NoteWriter
from ransu.ff5.identify.notes import Clue, write_notes
from ransu.ff5.identify.outlook import Outlook
from ransu.ff5.identify.search import NoFit, StateSearch
from ransu.ff5.screen import unit_names
from ransu.i18n import Name, Text

State: TypeAlias = tuple[int, int]


@dataclass(frozen=True)
class Implied:
    """A monster in `slot`, from 1 to 8. Its `row` is None until the notes have settled it."""

    slot: int
    name: Name
    speed: int
    row: Literal["front", "back"] | None


@dataclass(frozen=True)
class Mismatch:
    """At the notes' `entry`, counted from 1. What is `noted` or was `shown` may be nothing."""

    entry: int
    noted: str | None
    shown: Text | None


@dataclass(frozen=True, kw_only=True)
class Match:
    """One candidate. `next` has a list of actions for each way that it may go on.

    `menus` are the members whose menu may be open, where None is nobody.
    `held_delays` are those that fit if every menu was answered alike, where a range was given.
    """

    start_state: State
    table: int
    multiplier: int | None
    states_now: tuple[State, ...]
    monsters: tuple[Implied, ...]
    held_delays: tuple[int, ...] | None
    menus: tuple[Name | None, ...]
    next: tuple[tuple[Name, ...], ...]
    mismatches: tuple[Mismatch, ...]


@dataclass(frozen=True, kw_only=True)
class CandidateSummary:
    """`states_now` and `matches` are None where there are too many candidates to keep.

    After `watch` more actions, `left_then` states at most are left. That stops short of any action
    that may fell a member, which is the one numbered `danger`. `depends_on_timing` is whether what
    comes next varies with the ticks at which the coming commands are taken.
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
    matches: tuple[Match, ...] | None

    @classmethod
    def of(cls, finding: Fits, inquiry: StateSearch, clues: Sequence[Clue]) -> Self:
        origins, kept = sorted(finding.errors), finding.candidates
        outlook = Outlook(kept or ())
        foreseen = bool(kept and outlook.depth) and not inquiry.setup.scenario.bare
        safe = outlook.safe
        watch = outlook.worth_watching(safe) if foreseen else None
        multipliers = tuple(sorted({origin.multiplier for origin in origins}))
        return cls(
            candidates=len(origins),
            start_states=tuple(indices_of(origin.start) for origin in origins),
            tables=tables_of(finding),
            multipliers=multipliers if inquiry.multipliers else None,
            states_now=None if kept is None else _states_now(kept),
            watch=watch,
            left_then=None if watch is None else outlook.left_after(watch),
            danger=safe + 1 if foreseen and safe < outlook.depth else None,
            depends_on_timing=inquiry.setup.has_inputs and outlook.depends_on_timing,
            matches=None if kept is None else tuple(_matches(outlook, inquiry, clues)),
        )


@dataclass(frozen=True, kw_only=True)
class Conflict:
    """The `entry` of the notes, counted from 1, that removed the last candidate.

    `nearest` have the fewest mismatches, of which up to `mismatches_allowed` were looked for.
    `blamed` is the first mismatch of most of them, once for each thing that they would have shown.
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
    def of(cls, misfit: NoFit, inquiry: StateSearch, clues: Sequence[Clue]) -> Self:
        nearest = CandidateSummary.of(misfit.nearest, inquiry, clues)
        return cls(
            entry=misfit.culprit + 1,
            noted=clues[misfit.culprit].text,
            fitting_prefix=write_notes(clues[: misfit.culprit]),
            prefix=CandidateSummary.of(misfit.prefix, inquiry, clues),
            nearest=nearest,
            mismatches=min(misfit.nearest.errors.values(), default=None),
            mismatches_allowed=misfit.allowed,
            nearest_complete=misfit.nearest.complete,
            blamed=_blamed(nearest.matches or (), misfit.culprit + 1),
        )


def tables_of(finding: Fits) -> tuple[int, ...]:
    return tuple(sorted(set(map(table_of, finding.starts))))


def _blamed(nearest: Sequence[Match], last_straw: int) -> tuple[Mismatch, ...]:
    """A wrong entry often fits some other start, so the notes may only fail further on."""
    firsts = [match.mismatches[0] for match in nearest if match.mismatches]
    votes = Counter(mismatch.entry for mismatch in firsts)
    entry = max(votes, key=lambda entry: (votes[entry], entry == last_straw), default=None)
    return tuple(each for each, _n in Counter(firsts).most_common() if each.entry == entry)


def _states_now(candidates: Sequence[Fit]) -> tuple[State, ...]:
    return tuple(map(indices_of, sorted({candidate.now for candidate in candidates})))


def _matches(outlook: Outlook, inquiry: StateSearch, clues: Sequence[Clue]) -> Iterator[Match]:
    jotter, who = NoteWriter(inquiry.setup), unit_names(inquiry.setup.units)
    ways: dict[Origin, list[tuple[Fit, Sequence[Future]]]] = {}
    for candidate, its in outlook.futures:
        ways.setdefault(candidate.origin, []).append((candidate, its))
    for origin in sorted(ways):
        candidates = [candidate for candidate, _its in ways[origin]]
        fewest = min(map(_in_back_row, candidates))
        futures = [f for each, its in ways[origin] if _in_back_row(each) == fewest for f in its]
        battles = [candidate for candidate in candidates if isinstance(candidate, BattleFit)]
        yield Match(
            start_state=indices_of(origin.start),
            table=table_of(origin.start),
            multiplier=None if origin.multiplier == NONE else origin.multiplier,
            states_now=_states_now(candidates),
            monsters=tuple(_monsters(battles, inquiry)) if battles else (),
            held_delays=_held_delays(battles),
            menus=tuple(map(who.get, sorted({each.played.battle.menu for each in battles}))),
            next=tuple(dict.fromkeys(tuple(map(jotter.jot, sights)) for sights in futures)),
            mismatches=tuple(_mismatch(slip, inquiry, clues) for slip in candidates[0].slips),
        )


def _in_back_row(candidate: Fit) -> int:
    if not isinstance(candidate, BattleFit):
        return 0
    return sum(unit.stats.back_row for unit in candidate.moment.battle.field.occupants(MONSTERS))


def _monsters(battles: Sequence[BattleFit], inquiry: StateSearch) -> Iterator[Implied]:
    who = unit_names(inquiry.setup.units)
    opening = inquiry.setup.encounter.start(TableDice(battles[0].origin.start))
    for monster in opening.field.occupants(MONSTERS):
        rows = {battle.row_of(monster.slot) for battle in battles}
        row = rows.pop() if len(rows) == 1 else None
        yield Implied(
            monster.slot - FIRST_MONSTER + 1, who[monster.slot], monster.stats.agility, row
        )


def _held_delays(battles: Sequence[BattleFit]) -> tuple[int, ...] | None:
    delays = {battle.timing.delay for battle in battles} - {NONE}
    return tuple(sorted(delays - {UNEVEN})) if delays else None


def _mismatch(slip: NoteError, inquiry: StateSearch, clues: Sequence[Clue]) -> Mismatch:
    shown = slip.shown
    text = inquiry.lexicon.name_of(shown) if isinstance(shown, str) else str(shown)
    noted = None if slip.missing else clues[slip.at].text
    return Mismatch(slip.at + 1, noted, None if shown is None else text)
