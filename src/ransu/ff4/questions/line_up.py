"""Which monsters were defeated, in the order that the game rolls their drops."""

import re
from collections import Counter
from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from functools import cache

from ransu.catalogue.names import Index, Term, unknown_name
from ransu.catalogue.spelling import quoted
from ransu.errors import InputError
from ransu.ff4.data import Formation, Group, Monster, Release, formations, monsters, one_by_one
from ransu.forms.drops import name_and_count
from ransu.i18n import Text, Wording, listed

_ = Wording("ff4")

MOST_MONSTERS = 40


@dataclass(frozen=True)
class LineUp:
    groups: tuple[Group, ...]
    formation: Formation | None
    notes: tuple[Text, ...] = ()


@cache
def monster_names() -> Index[Term]:
    """To complete. One with a number in it is left out, or typing an id would complete to it."""
    met = dict.fromkeys(m for formation in formations() for m in one_by_one(formation.groups["jp"]))
    names = (Term(m.name.ja, m.name, m.aliases) for m in met)
    return Index(_("monster"), (name for name in names if not re.search(r"\d", name.id)))


def formation_called(name: int | str, release: Release) -> Formation:
    """By its id, or by the name of a monster that is met in no other line-up."""
    if isinstance(name, int):
        return formations()[name]
    if not (meant := monsters().matches(name)):
        raise unknown_name(name, _("monster"), [monster_names()])
    met = (formation for formation, members in _members(release) if members.intersection(meant))
    match distinct(met, release):
        case [formation]:
            return formation
        case []:
            raise InputError(
                _("{name} is in no formation. Give it as --monsters.", name=quoted(name))
            )
        case several:
            choices = listed(_in_full(formation, release) for formation in several)
            message = _(
                "{name} is in several formations. Give the id of one: {choices}.",
                name=quoted(name),
                choices=choices,
            )
            raise InputError(message)


def distinct(found: Iterable[Formation], release: Release) -> list[Formation]:
    """The first of each set of formations that drop alike."""
    first: dict[object, Formation] = {}
    for formation in found:
        first.setdefault((formation.groups[release], formation.gives_rewards), formation)
    return list(first.values())


def _in_full(formation: Formation, release: Release) -> Text:
    members = listed(
        _("{name} x{count}", name=group.monster.name, count=group.count)
        for group in formation.groups[release]
    )
    if formation.gives_rewards:
        return _("{id} ({monsters})", id=formation.id, monsters=members)
    return _("{id} ({monsters}; no rewards)", id=formation.id, monsters=members)


def line_up_of(typed: Sequence[str], release: Release) -> LineUp:
    """The formation of just these monsters if there is one: its order counts, not the typing."""
    named = [name_and_count(words, monsters()) for words in typed]
    groups = tuple(Group(_monster(name), count) for name, count in named)
    if not all(g.count for g in groups) or sum(g.count for g in groups) > MOST_MONSTERS:
        raise InputError(
            _("Give each monster at least once, and at most {n} in all.", n=MOST_MONSTERS)
        )
    notes = tuple(filter(None, (monsters().namesakes(name) for name, _count in named)))
    formation = _formation_of(one_by_one(groups), release)
    if formation:
        return LineUp(formation.groups[release], formation, notes)
    return LineUp(groups, None, (*notes, _not_a_formation(groups, release)))


def formations_with(wanted: Sequence[Monster], release: Release) -> list[Formation]:
    kinds = set(wanted)
    return [formation for formation, members in _members(release) if kinds <= members]


@cache
def _members(release: Release) -> list[tuple[Formation, set[Monster]]]:
    return [(f, {group.monster for group in f.groups[release]}) for f in formations()]


def _monster(name: str) -> Monster:
    monster = monsters().find(name)
    if monster.is_egg:
        raise InputError(_("An egg drops what the monster inside does. Name that monster."))
    return monster


def _formation_of(defeated: list[Monster], release: Release) -> Formation | None:
    by_order: dict[tuple[Monster, ...], Formation] = {}
    for formation in formations():
        order = tuple(one_by_one(formation.groups[release]))
        if formation.gives_rewards and Counter(order) == Counter(defeated):
            by_order.setdefault(order, formation)
    if len(by_order) > 1:
        raise InputError(
            _(
                "Formations {ids} hold these monsters in different orders, which changes the odds. "
                "Choose one with --formation.",
                ids=listed(formation.id for formation in by_order.values()),
            )
        )
    return next(iter(by_order.values()), None)


def _not_a_formation(groups: Sequence[Group], release: Release) -> Text:
    near = formations_with(one_by_one(groups), release)
    return _(
        "No formation that gives rewards is just these monsters, so they roll in the order given. "
        "Formations that include them: {ids}.",
        ids=listed(formation.id for formation in near) if near else _("none"),
    )
