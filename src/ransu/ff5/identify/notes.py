"""Reading a player's notes into a list of entries, and writing that list out again."""

import re
from collections.abc import Container, Iterator, Sequence
from itertools import chain, pairwise, product
from typing import Final, NamedTuple

from ransu.catalogue.spelling import quoted
from ransu.errors import InputError
from ransu.ff5.data.constants import CAP
from ransu.ff5.identify.layout import NotesLine, attempts_in
from ransu.ff5.identify.note_terms import NoteTerms, Sign
from ransu.i18n import Wording, sentences

_ = Wording("ff5_identify")

MOST_ENTRIES: Final = 2_000
MOST_CHARACTERS: Final = 50_000
UNKNOWN: Final = "?"
GAP: Final = "..."

_ANY_NUMBER: Final = range(CAP + 1)
_RESULTS: Final = {Sign.MISS, Sign.BLOCKED, Sign.CRITICAL}
_WALLS: Final = frozenset(",/\t")  # which no name reaches across
_LONGEST_NAME: Final = 16  # atoms
_ATOM: Final = re.compile(
    r"""
    (?P<span>(?<![0-9][-–])(?P<low>[0-9]+)(?:[-–]|\s?[~〜]\s?|\.\.)(?P<high>[0-9]+)(?![-–]?[0-9]))
    | (?P<blurred>(?=[0-9?x]{2,4}(?![0-9?a-z]))(?:[0-9]+[?x]|\?+[0-9])[0-9?x]*)
    | (?P<digits>[0-9]+)
    | (?P<unknown>\?+)
    | (?P<gap>\.(?:\ ?\.)+|[・。]{2,}|\*+)
    | (?P<letters>[a-z\u00c0-\u024f]+|[^\W_0-9])
    """,
    re.VERBOSE | re.IGNORECASE,
)

# What each way of reading a stretch of text costs. The cheapest reading of the whole is taken.
_PLAIN, _UNEXPECTED, _UNREADABLE = 1, 4, 1_000


class NoteEntry(NamedTuple):
    """One thing noted down: a word with its `meanings`, or a number with its possible `values`."""

    text: str
    meanings: frozenset[str] = frozenset()
    values: Container[int] = ()
    after_gap: bool = False

    @property
    def is_number(self) -> bool:
        return bool(self.values)

    def fits(self, shown: str | int) -> bool:
        return shown in (self.meanings if isinstance(shown, str) else self.values)


class _Piece(NamedTuple):
    """Atoms up to `end`, taken together. `meanings` is None for what is not a word."""

    cost: int
    end: int
    text: str
    meanings: frozenset[str] | None = None


def read_attempts(text: str, terms: NoteTerms) -> list[tuple[NoteEntry, ...]]:
    """The entries of each attempt that has any. What is no word, number or gap only separates."""
    if len(text) > MOST_CHARACTERS:
        raise InputError(_("Notes can be up to {n:,} characters long.", n=MOST_CHARACTERS))
    return [notes for rows in attempts_in(text) if (notes := _read_rows(rows, terms))]


def read_notes(text: str, terms: NoteTerms) -> tuple[NoteEntry, ...]:
    """The entries of one fight."""
    attempts = read_attempts(text, terms)
    if len(attempts) > 1:
        raise InputError(
            _("These notes hold several attempts, separated by ---. Give only one of them here.")
        )
    return attempts[0] if attempts else ()


def write_notes(notes: Sequence[NoteEntry]) -> str:
    """Text that reads back as the same entries."""
    return "".join(_separator(entry) + entry.text for entry in notes).lstrip(", ")


def _separator(entry: NoteEntry) -> str:
    """A space reads well in "Blizzard 48", but "Fire 3" could be taken for one name."""
    is_result = len(entry.text) > 1 if entry.is_number else entry.meanings & _RESULTS
    return f" {GAP} " if entry.after_gap else " " if is_result else ", "


def _read_rows(rows: Sequence[NotesLine], terms: NoteTerms) -> tuple[NoteEntry, ...]:
    by_row = []
    for row in rows:
        with row.blamed():
            by_row.append(list(_notes(row, terms)))
    if len(rows) > 1 and _heads_columns(by_row[0], by_row[1], terms):
        rows[0].refuse(rows[0].text, _("Put # before a heading."))
    entries = [NoteEntry(""), *chain.from_iterable(by_row)]
    notes = [entry._replace(after_gap=last is None) for last, entry in pairwise(entries) if entry]
    if len(notes) > MOST_ENTRIES:
        raise InputError(_("Notes can hold up to {n:,} entries.", n=MOST_ENTRIES))
    return tuple(notes)


def _heads_columns(
    first: Sequence[NoteEntry | None], second: Sequence[NoteEntry | None], terms: NoteTerms
) -> bool:
    """Names above their numbers would be read as the targets of an action before those."""
    names = [entry for entry in first if entry and entry.meanings & terms.units]
    noted = [entry for entry in first if entry and entry.is_number]
    return len(names) > 1 and not noted and any(entry and entry.is_number for entry in second[:1])


def _notes(row: NotesLine, terms: NoteTerms) -> Iterator[NoteEntry | None]:
    """None stands for a gap."""
    atoms = list(_ATOM.finditer(row.text))
    pieces = _cheapest_reading(atoms, terms)
    at = 0
    while at < len(atoms):
        piece, atom = pieces[at], atoms[at]
        if piece.meanings:
            yield NoteEntry(piece.text, piece.meanings)
        elif piece.meanings is None:
            if atom["letters"]:
                raise _unreadable(row, atom.start(), terms)
            yield from [None] if atom["gap"] else _numbers(atom)
        at = piece.end


def _cheapest_reading(atoms: list[re.Match[str]], terms: NoteTerms) -> list[_Piece]:
    """For each atom, the first piece of the cheapest reading from there on."""
    best = [_Piece(0, 0, "")] * (len(atoms) + 1)
    has_words = any(atom["letters"] for atom in atoms)
    for at in reversed(range(len(atoms))):
        alone = _Piece(_UNREADABLE if atoms[at]["letters"] else _PLAIN, at + 1, atoms[at][0])
        choices = [*(_words_from(atoms, at, terms) if has_words else ()), alone]
        best[at] = min(
            (piece._replace(cost=piece.cost + best[piece.end].cost) for piece in choices),
            key=lambda piece: piece.cost,
        )
    return best


def _words_from(atoms: list[re.Match[str]], at: int, terms: NoteTerms) -> Iterator[_Piece]:
    for end, last in enumerate(atoms[at : at + _LONGEST_NAME], at + 1):
        text = last.string[atoms[at].start() : last.end()]
        if last["gap"] or not _WALLS.isdisjoint(text):
            return
        if (meanings := terms.meanings(text)) is not None:
            cost = _PLAIN if terms.is_expected(meanings) else _UNEXPECTED
            yield _Piece(cost, end, " ".join(text.split()), meanings)


def _numbers(atom: re.Match[str]) -> Iterator[NoteEntry]:
    if atom["unknown"]:
        yield NoteEntry(UNKNOWN, values=_ANY_NUMBER)
    elif atom["blurred"]:
        mask = atom[0].lower().replace("x", UNKNOWN)
        digits = product(*("0123456789" if digit == UNKNOWN else digit for digit in mask))
        yield NoteEntry(mask, values=frozenset(int("".join(each)) for each in digits))
    elif not atom["span"]:
        yield _between(atom[0])
    elif _number(atom["low"]) < _number(atom["high"]):
        yield _between(atom["low"], atom["high"])
    else:
        yield from (_between(atom["low"]), _between(atom["high"]))


def _between(*ends: str) -> NoteEntry:
    numbers = [_number(end) for end in ends]
    return NoteEntry("-".join(map(str, numbers)), values=range(numbers[0], numbers[-1] + 1))


def _number(digits: str) -> int:
    if len(digits) > len(str(CAP)):
        message = _(
            "{number} is too long for a number on the screen. Is a space missing?",
            number=quoted(digits),
        )
        raise InputError(message)
    return int(digits)


def _unreadable(row: NotesLine, at: int, terms: NoteTerms) -> InputError:
    """Names the whole run of letters, as Japanese is read a character at a time."""
    runs = re.finditer(r"[^\W_0-9]+", row.text)
    word = next(run[0] for run in runs if run.end() > at)
    fault = _("{word} is not an action, a target or a number.", word=quoted(word))
    title = _("Put # before a title or a remark.") if row.number else None
    return InputError(sentences(fault, terms.suggestion(word), title))
