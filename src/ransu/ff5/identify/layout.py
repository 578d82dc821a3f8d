"""The layout of notes: attempts, comments, line numbers and thousands separators.

What could be read in two ways is refused, as a misread number can still fit some wrong start.
"""

import re
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from functools import partial
from itertools import groupby, takewhile
from typing import Final, NamedTuple

from ransu.catalogue.spelling import quoted, tidy
from ransu.errors import InputError
from ransu.i18n import Text, Wording, sentences

_ = Wording("ff5_identify")

# These are seen to before `tidy`, which makes a plain digit of ① and a plain space of a thin one.
_INVISIBLE: Final = re.compile("[\u00ad\u200b-\u200f\u2060\ufeff]")
_ENCLOSED: Final = re.compile("[①-⒛⓪-⓿❶-➓㉑-㉟㊱-㊿]")
_THIN_SPACE: Final = re.compile("(?<=[0-9])[\u00a0\u2009\u202f](?=[0-9])")

_NO_COMMENT: Final = r"#(?:[0-9]+|N/A|[A-Z/0]+[!?])"  # a number, or a spreadsheet's error
_COMMENT: Final = re.compile(rf"(?!{_NO_COMMENT})#.*")
_RULE: Final = re.compile(r"[,;\"']*(?:(?:[-=_ー‐–−─━] ?){3,}|[—―][-—―]+)[,;\"]*")
_MARKUP: Final = re.compile(r"^\* +(?=\S)|\*\*([^\s*][^*]{0,80})\*\*")
_LABEL: Final = re.compile(
    r"""^[\["(【]?(?:
    (?:round|turn|r|ラウンド|ターン)\s*[0-9]{1,3}(?![0-9])
    | 第?[0-9]{1,3}\s*(?:ラウンド|ターン|周)目?
    | [0-9]{1,3}(?:[.:)\]]|(?::[0-9]{2}){1,2}\]?)(?=[\s,;]*[^\W\d])
    )(?:[:.)\]】](?!\.))?""",
    re.VERBOSE | re.IGNORECASE,
)
_LEAD: Final = re.compile(
    r"[\[\"(|]? ?(?P<n>[0-9]{1,4})(?![0-9?])(?!:[0-9]{2})(?P<stop>[.:)\]](?!\.))?"
)
_GROUPED: Final = re.compile(r"(?<![0-9?])[1-9](?P<mark>[,.'’])(?P<rest>[0-9?]{3})(?![0-9?])")
_POINT_NOUGHT: Final = re.compile(r"(?<![0-9.])([0-9]+)\.00?(?![0-9?]|\.[0-9])")

_NUMBERING: Final = _(
    "If this is a line number, remove it. If it is a number from the screen, write "
    "the action's name before it."
)
_DOUBTS: Final[Sequence[tuple[re.Pattern[str], Text]]] = [
    (re.compile(_NO_COMMENT), _("Put a space after # for a comment, or else leave it out.")),
    (
        re.compile(
            r"\b(?:19|20)[0-9]{2}([-/.])[0-9]{1,2}\1[0-9]{1,2}\b"
            r"|\b[0-9]{1,2}([-/.])[0-9]{1,2}\2(?:19|20)[0-9]{2}\b"
            r"|^[\[(]?[0-9]{1,2}:[0-5][0-9]\b"
        ),
        _("Put # before a date or a time."),
    ),
    (re.compile(r"^\(?[0-9]{1,3}([.:)])(?=\s*[0-9])(?!.*[0-9]\1)"), _NUMBERING),
    (
        re.compile(r"(?<![0-9?])0[0-9]+"),
        _(
            "A number cannot begin with 0. Write all its digits together, with no space or "
            "comma, as in 2070."
        ),
    ),
    (
        re.compile(
            r"×[0-9]*|(?:\*|(?<![a-z])x)[0-9]+|\b[0-9]x\b|[0-9]{1,4}(?:[○◯〇□■*]|__)",
            re.IGNORECASE,
        ),
        _(
            "If something happened several times, write it out each time instead of using a "
            'count such as x2. Write the word "miss" for an attack that missed, and ? for '
            "a digit that you could not read."
        ),
    ),
    (
        re.compile(r"[0-9]{4}\?|(?<![^\s,(])(?<![0-9] )[~〜≈][0-9]+"),
        _("For a number that you are unsure of, give a range, as in 2100-2199."),
    ),
]


class NotesLine(NamedTuple):
    """`number` counts the lines of the notes from 1, and is 0 where there is only one."""

    number: int
    text: str

    @contextmanager
    def blamed(self) -> Iterator[None]:
        try:
            yield
        except InputError as error:
            if not self.number:
                raise
            message = _("Line {n}: {message}", n=self.number, message=error.message)
            raise InputError(message) from None

    def refuse(self, text: str, advice: Text) -> None:
        with self.blamed():
            doubt = _("{text} could be read in more than one way.", text=quoted(text))
            raise InputError(sentences(doubt, advice))


def attempts_in(text: str) -> list[list[NotesLine]]:
    """The rows of each, with only what the screen showed. A line of dashes separates attempts."""
    lines = text.rstrip().splitlines()
    rows = (NotesLine(n if len(lines) > 1 else 0, _plain(line)) for n, line in enumerate(lines, 1))
    written = (row for row in rows if row.text.strip(',;"\t |'))
    runs = groupby(written, lambda row: bool(_RULE.fullmatch(row.text)))
    return [_cleared(list(run)) for is_rule, run in runs if not is_rule]


def _plain(line: str) -> str:
    line = _THIN_SPACE.sub("'", _ENCLOSED.sub(" ; ", _INVISIBLE.sub("", line)))
    return _COMMENT.sub("", tidy(line)).strip()


def _cleared(rows: list[NotesLine]) -> list[NotesLine]:
    rows = _without(_POINT_NOUGHT, _without(_MARKUP, rows))
    headings = list(takewhile(lambda row: not _LEAD.match(row.text), rows))
    rows = headings + _unnumbered(rows[len(headings) :])
    rows = _ungrouped(_without(_LABEL, rows))
    for row in rows:
        for pattern, advice in _DOUBTS:
            if found := pattern.search(row.text):
                row.refuse(found[0], advice)
    return rows


def _without(pattern: re.Pattern[str], rows: list[NotesLine]) -> list[NotesLine]:
    """Of each match, only its group is kept, if it has one."""

    def kept(found: re.Match[str]) -> str:
        return "".join(found.groups(""))

    return [row._replace(text=pattern.sub(kept, row.text).strip()) for row in rows]


def _unnumbered(rows: list[NotesLine]) -> list[NotesLine]:
    """Without a first column that counts the rows."""
    leads = [lead for row in rows if (lead := _LEAD.match(row.text))]
    numbers = [int(lead["n"]) for lead in leads]
    if not numbers or numbers != list(range(numbers[0], numbers[0] + len(rows))):
        return rows
    rests = [lead.string[lead.end() :] for lead in leads]
    marked = all(map(_is_marked, leads))
    signs = (numbers[0] <= 1, len(rows) > 1, marked)
    if sum(signs) < 2 or not re.search(r"\w", "".join(rests)):
        return rows
    before_words = all(re.match(r"\W*[^\W\d]", rest) for rest in rests)
    may_be_thousands = all(_GROUPED.match(row.text) for row in rows)
    if may_be_thousands or not (marked or before_words or len(rows) > 2):
        rows[0].refuse(leads[0]["n"], _NUMBERING)
    return [row._replace(text=rest.strip()) for row, rest in zip(rows, rests, strict=True)]


def _is_marked(lead: re.Match[str]) -> bool:
    """As in `1.` or `1)`, unless that is how the row parts its numbers or marks their thousands."""
    stop, rest = lead["stop"], lead.string[lead.end() :]
    if not stop or _GROUPED.match(lead.string):
        return False
    return not re.search(rf"[0-9]{re.escape(stop)}\s*[0-9]", _GROUPED.sub("0", rest))


def _ungrouped(rows: list[NotesLine]) -> list[NotesLine]:
    """With 2,070 as 2070. Where commas alone also part entries, 5,120 may be two of them."""
    others = _GROUPED.sub("0", "\n".join(row.text for row in rows))
    separators = {mark for mark in ",.'’" if re.search(rf"[\w?][{mark}][\w?]", others)}
    written_whole = re.search("[0-9]{4}", others)

    def joined(row: NotesLine, found: re.Match[str]) -> str:
        if found["mark"] in separators and not _is_one_number(found):
            if written_whole:
                return found[0]
            row.refuse(
                found[0],
                _(
                    "If it is one number, leave out the separator. If it is two, put a "
                    "space between "
                    "them."
                ),
            )
        return found[0].replace(found["mark"], "")

    return [row._replace(text=_GROUPED.sub(partial(joined, row), row.text)) for row in rows]


def _is_one_number(grouped: re.Match[str]) -> bool:
    start, end = grouped.span()
    in_quotes = grouped.string[start - 1 : start] == '"' == grouped.string[end : end + 1]
    return in_quotes or grouped["rest"].startswith("0")
