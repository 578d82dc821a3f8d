"""Text that takes its language when it is shown, not when it is made.

English is written in the source. Japanese is in `locale/ja`, one gettext catalogue per domain,
so that "Attack" can be a command in one game and a stat in another.
"""

import locale
import os
from collections.abc import Iterable, Iterator, Mapping
from contextlib import contextmanager
from contextvars import ContextVar
from dataclasses import dataclass
from functools import cache
from importlib.resources import files
from string import Formatter
from typing import Literal, TypeAlias

Language: TypeAlias = Literal["en", "ja"]
LANGUAGES: Mapping[str, Language] = {"en": "en", "ja": "ja"}

_chosen: ContextVar[Language | None] = ContextVar("language", default=None)


def current_language() -> Language:
    """The language chosen with `speaking`, or else the locale's."""
    return _chosen.get() or _locale_language()


@contextmanager
def speaking(language: Language | None) -> Iterator[None]:
    """Show text in `language` within the block. None keeps the current one."""
    token = _chosen.set(language or current_language())
    try:
        yield
    finally:
        _chosen.reset(token)


def _locale_language() -> Language:
    settings = (os.environ.get(name) for name in ("LANGUAGE", "LC_ALL", "LC_MESSAGES", "LANG"))
    # Windows sets none of these, and calls its locale "Japanese_Japan".
    name = next(filter(None, settings), None) or locale.setlocale(locale.LC_CTYPE)
    return "ja" if name.lower().startswith("ja") else "en"


class Words:
    """Anything whose `str` depends on the current language."""

    def __format__(self, spec: str) -> str:
        return format(str(self), spec)

    def pieces(self) -> Iterator["Text"]:
        """What it is put together from, so that a page can mark up the words within words."""
        yield str(self)


Text: TypeAlias = str | Words


@dataclass(frozen=True)
class Name(Words):
    """What a game calls something. Where one spelling is unknown, the other stands in."""

    en: str
    ja: str

    def __str__(self) -> str:
        return (self.ja or self.en) if current_language() == "ja" else (self.en or self.ja)


@dataclass(frozen=True)
class Phrase(Words):
    """A sentence from a catalogue, with the values for its `{blanks}`."""

    domain: str
    key: str
    english: str
    values: tuple[tuple[str, object], ...]

    def __str__(self) -> str:
        return self._template().format_map(dict(self.values))

    def pieces(self) -> Iterator[Text]:
        for literal, blank, spec, _conversion in Formatter().parse(self._template()):
            yield literal
            if blank:
                value = dict(self.values)[blank]
                yield value if isinstance(value, Words) else format(value, spec or "")

    def _template(self) -> str:
        if current_language() == "ja":
            return _japanese(self.domain).get(self.key, self.english)
        return self.english


@dataclass(frozen=True)
class _Joined(Words):
    parts: tuple[object, ...]
    en: str
    ja: str

    def __str__(self) -> str:
        return "".join(map(str, self.pieces()))

    def pieces(self) -> Iterator[Text]:
        for n, part in enumerate(self.parts):
            if n:
                yield self.ja if current_language() == "ja" else self.en
            yield part if isinstance(part, Words) else str(part)


class Listed(_Joined):
    """Parts with commas between them."""


def in_both(text: Text) -> Name:
    with speaking("en"):
        english = str(text)
    with speaking("ja"):
        return Name(english, str(text))


@dataclass(frozen=True)
class Capitalised(Words):
    """Words from the middle of a sentence, as a heading."""

    text: Text

    def __str__(self) -> str:
        text = str(self.text)
        return text[:1].upper() + text[1:]


def listed(parts: Iterable[object]) -> Words:
    """The parts with the language's own comma between them."""
    return Listed(tuple(parts), ", ", "、")


def sentences(*parts: Text | None) -> Words:
    """The sentences that are given, one after another."""
    return _Joined(tuple(filter(None, parts)), " ", "")


@dataclass(frozen=True)
class Wording:
    """Makes the phrases of one catalogue. A module declares `_ = Wording("dq1")`."""

    domain: str

    def __call__(self, english: str, /, **values: object) -> Phrase:
        return Phrase(self.domain, english, english, tuple(values.items()))

    def plural(self, one: str, many: str, n: int, /, **values: object) -> Phrase:
        """A phrase about `{n}` things."""
        return Phrase(self.domain, one, one if n == 1 else many, (("n", n), *values.items()))


@cache
def _japanese(domain: str) -> Mapping[str, str]:
    import polib  # only Japanese output pays for this

    source = (files("ransu") / "locale" / "ja" / f"{domain}.po").read_text("utf-8")
    entries = polib.pofile(source).translated_entries()
    return {entry.msgid: entry.msgstr or entry.msgstr_plural[0] for entry in entries}
