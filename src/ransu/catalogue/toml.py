"""TOML as people type it."""

import re
import tomllib
from contextlib import suppress
from typing import Any

from ransu.catalogue.spelling import quoted, tidy
from ransu.errors import InputError
from ransu.i18n import Text, Wording, sentences

_ = Wording("core")

MOST_NESTING = 32

# Word processors and IMEs curl the quotes that TOML needs straight.
_STRAIGHT = str.maketrans("“”‘’", "\"\"''")
# tomllib takes quadratic time over the parts of one key.
_LONG_KEY = re.compile(rf"(?:\. *+[\w\"'-]++ *+){{{MOST_NESTING}}}")
_PLACE = re.compile(
    r"(?P<why>.*) \(at (?:line (?P<line>\d+), column \d+|end of document)\)", re.DOTALL
)


def read_toml(text: str) -> dict[str, Any]:
    plain = "".join(f"{tidy(line)}\n" for line in text.splitlines())
    with suppress(RecursionError):
        if not _LONG_KEY.search(plain) and _depth(tables := _parse(plain)) <= MOST_NESTING:
            return tables
    raise InputError(_("Tables and lists may be nested {n} deep at most.", n=MOST_NESTING))


def _parse(text: str) -> dict[str, Any]:
    # As it stands first, since a string in straight quotes may hold curled ones.
    with suppress(ValueError):
        return tomllib.loads(text)
    try:
        return tomllib.loads(text.translate(_STRAIGHT))
    except ValueError as error:
        raise InputError(_explained(str(error), text.splitlines())) from None


def _explained(error: str, lines: list[str]) -> Text:
    place = _PLACE.fullmatch(error)
    if not (place and place["line"]):
        return _("This is not valid TOML: {why}.", why=error)
    number = int(place["line"])
    fault = _(
        "Line {n}, {text}, is not valid TOML: {why}.",
        n=number,
        text=quoted(lines[number - 1]),
        why=place["why"],
    )
    advice = _('Write key = 7 or key = "words", give each key only once, and start a title with #.')
    return sentences(fault, advice)


def _depth(value: object) -> int:
    members = list(value.values()) if isinstance(value, dict) else value
    return 1 + max(map(_depth, members), default=0) if isinstance(members, list) else 0
