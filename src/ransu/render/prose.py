"""Words as HTML. Beside a form, flags read as its fields, and estimates can be typed over."""

import re
from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, field
from itertools import takewhile

from markupsafe import Markup, escape
from rich.cells import cell_len

from ransu.catalogue.documents import Document
from ransu.chance import Probability
from ransu.forms.answer import Assumption
from ransu.forms.questions import QUESTIONS
from ransu.forms.request import Option, options
from ransu.i18n import Listed, Text, Wording, Words
from ransu.render.blocks import Cell, Estimated, Link
from ransu.render.numbers import Inline, shown

_ = Wording("web")

_MOST_UNBROKEN = 20

_MENTION = re.compile(
    r"`(?P<code>[^`]+)`|(?<![A-Za-z0-9-])--(?P<flag>[a-z]+(?:-[a-z0-9]+)*)(?: FILE)?"
)
_REPLACEMENT = re.compile(r"--(?P<flag>[a-z0-9-]+) (?:(?P<key>[^\s=]+)=)?(?P<value>\S+)")
_BLANK = re.compile(r"[A-Z]+(,[A-Z]+)*(,\.\.\.)?")
_CHANCE = re.compile(r"([<>]?\d+(?:\.\d+)?%)(?![^(（]*[)）])")  # not within brackets
_SPAN = re.compile(r"(\d[\d,]*[-〜～]\d(?:[\d,]*\d)?)(?![-\d]|[^(（]*[)）])")
_FIRST_SENTENCE = re.compile(r"(.*?(?:。|[^\s.]{2}\.(?= [A-Z`])|$))\s*(.*)", re.DOTALL)


@dataclass(frozen=True)
class Edit:
    """How to replace an assumption: put a value in `option`, under `key` if it takes pairs.

    `value` is the one that the assumption proposes, if it does.
    """

    option: Option
    key: str | None
    value: str | None

    @property
    def proposal(self) -> Text:
        if self.key:
            return f"{self.key}={self.value}"
        value = self.option.choice_labels.get(self.value, self.value)
        return str(value)


@dataclass(frozen=True)
class Prose:
    """`address` gives a link's URL. With no form and no address, there is nothing to press."""

    form: Sequence[Option] = ()
    address: Callable[[Link], str] | None = None
    assumptions: Mapping[str, Assumption] = field(default_factory=dict)

    def __call__(self, cell: Cell, *, brief: bool = False) -> Markup:
        match cell:
            case int() | Probability():
                return escape(shown(cell, brief=brief))
            case Link() if self.address:
                return self._link(cell)
            case Link() if not cell.label:
                return Markup("<code>{}</code>").format(cell)
            case Inline():
                return self(cell.cell)
            case Estimated():
                return self._estimated(cell, brief)
            case Listed():
                return Markup().join(map(self._unbroken, cell.pieces()))
            case Words():
                return Markup().join(map(self, cell.pieces()))
            case _:
                return self._mentions(shown(cell, brief=brief))

    def headline(self, text: Text) -> tuple[Markup, Markup]:
        """The first sentence, with its chances or else its spans stressed, and the rest."""
        lead, rest = _FIRST_SENTENCE.findall(str(text))[0]
        stress = Markup("<strong>{}</strong>").format
        parts = enumerate((_CHANCE if _CHANCE.search(lead) else _SPAN).split(lead))
        return Markup().join(stress(part) if n % 2 else self(part) for n, part in parts), self(rest)

    def can_follow(self, advice: str | None) -> bool:
        """Whether there is advice, and it is not all about flags that the form lacks."""
        flags = [found["flag"] for found in _MENTION.finditer(advice or "") if found["flag"]]
        return any(map(self._option, flags)) if flags and self.form else bool(advice)

    def edit(self, assumption: Assumption | None) -> Edit | None:
        typed = _REPLACEMENT.fullmatch((assumption and assumption.replace) or "")
        option = typed and self._option(typed["flag"])
        if not (typed and option) or option.value_type is Document:
            return None
        value = None if _BLANK.fullmatch(typed["value"]) else typed["value"]
        return Edit(option, typed["key"], value)

    def _unbroken(self, member: Text) -> Markup:
        """A line does not break within a short member of a list, such as "Attack 103"."""
        marked, text = self(member), str(member)
        whole = len(text) > 2 and cell_len(marked.striptags()) <= _MOST_UNBROKEN
        return Markup('<span class="whole">{}</span>').format(marked) if whole else marked

    def _estimated(self, cell: Estimated, brief: bool) -> Markup:
        value = self(cell.value, brief=brief)
        assumption = self.assumptions.get(cell.key or "")
        if assumption and (edit := self.edit(assumption)) and isinstance(cell.value, int):
            value = Markup(
                '<input data-sets="{}" data-key="{}" value="{}" size="3" inputmode="numeric"'
                ' aria-label="{}">'
            ).format(edit.option.name, edit.key or "", cell.value, assumption.about)
        mark = Markup('<span class="estimated">{}<small>{}</small></span>')
        return mark.format(value, _("estimated"))

    def _link(self, link: Link) -> Markup:
        assert self.address
        label = link.label or QUESTIONS[link.question].title
        return Markup('<a href="{}">{}</a>').format(self.address(link), label)

    def _mentions(self, text: str) -> Markup:
        parts, end = [], 0
        for found in _MENTION.finditer(text):
            mention = self._code(found["code"]) if found["code"] else self._flag(found["flag"])
            parts += [escape(text[end : found.start()]), mention]
            end = found.end()
        return Markup().join([*parts, text[end:]])

    def _flag(self, flag: str) -> Markup:
        option = self._option(flag) or self._option(flag.removeprefix("no-"))
        if not option:
            return escape(f"--{flag}")
        label = option.label
        if option.flag != f"--{flag}":
            label = _("{label}: {value}", label=label, value=shown(False))
        button = Markup('<button type="button" class="mention" data-shows="{}">{}</button>')
        return button.format(option.name, label)

    def _code(self, code: str) -> Markup:
        """A command that has no flags becomes a link, as far as its first blank."""
        command = code.removeprefix("ransu ")
        for name, question in QUESTIONS.items():
            if self.address and f"{command} ".startswith(f"{name} ") and "--" not in code:
                words = command.removeprefix(name).split()
                given = list(takewhile(lambda word: not _BLANK.fullmatch(word), words))
                fields = (o.name for o in options(question.request_type) if o.positional)
                return self._link(Link(name, dict(zip(fields, given, strict=False))))
        return Markup("<code>{}</code>").format(code)

    def _option(self, flag: str) -> Option | None:
        return next((option for option in self.form if option.flag == f"--{flag}"), None)
