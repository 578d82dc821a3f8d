"""The two small notations of a scenario: a span of numbers, and a line of a command list."""

import re
from typing import NamedTuple

from ransu.catalogue.spelling import quoted, tidy
from ransu.errors import InputError
from ransu.ff5.data.vocabulary import NONE
from ransu.ff5.words.aiming import Deed
from ransu.wording import Wording

_ = Wording("ff5_battles")

LONGEST_DELAY = 9_999
MOST_TIMES = 999

_N = "([0-9]{1,9})"
_BETWEEN = re.compile(rf"{_N}(?:(?:-|–|~|〜|\.\.){_N})?")
_BOUNDED = re.compile(rf"(<=|>=|<|>|≤|≥|≦|≧){_N}")
_SUFFIX = re.compile(rf"(@|(?<![a-z])x|[×*])\s*{_N}$", re.IGNORECASE)
_ARROW = re.compile(r"\s*(?:->|>|→)\s*")


def read_span(text: str, least: int, most: int) -> range:
    """The numbers meant by "5", "1-8", "<= 35" or "> 4". There is at least one."""
    compact = tidy(text).replace(" ", "")
    span = range(0)
    if found := _BETWEEN.fullmatch(compact):
        span = range(int(found[1]), int(found[2] or found[1]) + 1)
    elif found := _BOUNDED.fullmatch(compact):
        bound, strict = int(found[2]), found[1] in ("<", ">")
        below = found[1][0] in "<≤≦"
        span = range(least, bound + 1 - strict) if below else range(bound + strict, most + 1)
    if not span or span[0] < least or span[-1] > most:
        raise InputError(
            _(
                '{value} is not a number or a range from {least:,} to {most:,}, such as "4", '
                '"1-8" or "<= 35".',
                value=quoted(text),
                least=least,
                most=most,
            )
        )
    return span


def span_text(span: range) -> str:
    return f"{span[0]}-{span[-1]}" if len(span) > 1 else str(span[0])


class Line(NamedTuple):
    """`Potion > Siren @6 x2`: a command, its target, its own input delay, and how many times."""

    deed: Deed
    delay: int = NONE
    times: int = 1


def read_line(text: str) -> Line:
    rest, delay, times = tidy(text), NONE, 1
    while found := _SUFFIX.search(rest):
        rest = rest[: found.start()].strip()
        if found[1] == "@":
            delay = read_span(found[2], 1, LONGEST_DELAY)[0]
        else:
            times = read_span(found[2], 1, MOST_TIMES)[0]
    command, *aimed = _ARROW.split(rest, maxsplit=1)
    targets = [part.strip() for words in aimed for part in words.split("+", 1)]
    first, second, *_none = *targets, None, None
    return Line(Deed(command=command, target=first, second_target=second), delay, times)
