"""What will this formation drop, and how many battles will the rare item take?"""

from collections.abc import Iterator
from dataclasses import dataclass
from typing import ClassVar

from ransu.catalogue.names import Named
from ransu.chance import Distribution
from ransu.errors import InputError, blaming
from ransu.ff5.calculator.odds import fair_odds, true_odds
from ransu.ff5.data.constants import FIRST_MONSTER, MONSTERS, NONE, SLOTS, FormationTrait
from ransu.ff5.data.records import Stats
from ransu.ff5.data.tables import Listing, formation, line_up, rulebook
from ransu.ff5.engine.actions.field import Field, lay_out
from ransu.ff5.engine.battle.ending import roll_drops
from ransu.ff5.engine.rng import Dice
from ransu.ff5.notation import gba, names
from ransu.ff5.notation.gba import Version
from ransu.ff5.questions.caveats import EVEN_STATES, release_caveats
from ransu.ff5.questions.options import monster_named, version_option
from ransu.ff5.questions.provisos import provisos
from ransu.forms.answer import Assumption
from ransu.forms.drops import BattleDrops, ItemOdds, in_groups, item_odds, name_and_count
from ransu.forms.request import Request, option
from ransu.i18n import Text, Wording, listed, sentences
from ransu.job import Job
from ransu.render.blocks import Cell, Facts, Report
from ransu.render.drops import defeated, drop_sentences, drops_report
from ransu.render.numbers import odds

_ = Wording("ff5_calculator")

MOST_MONSTERS = SLOTS - FIRST_MONSTER

Spoils = tuple[int, ...]


@dataclass(frozen=True, kw_only=True)
class DropOdds(BattleDrops):
    """`uncounted` are the forms and monsters that may come in later, and can drop the item."""

    version: Version
    uncounted: tuple[Named, ...]


@dataclass(frozen=True, kw_only=True)
class DropsRequest(Request):
    title = _("Drop odds")
    summary = _("The exact odds of a formation's drops, whose rolls are linked.")
    example: ClassVar = {"formation": "Fire Crystal", "item": "Soot"}

    formation: str | None = option(
        _("Formation"), _("Its id, or a boss's name."), default=None, names=names.formations
    )
    monsters: tuple[str, ...] = option(
        _("Monsters"), _('In place of a formation, in slot order: "Skull Eater x2".'), default=()
    )
    item: str | None = option(
        _("Item"), _("Leave it out to see every item."), default=None, names=gba.items
    )
    version: Version = version_option()

    def answer(self, job: Job) -> DropOdds:
        field = self._field()
        field.spared = MONSTERS & ~field.in_play
        rewarded = not field.is_a(FormationTrait.NO_REWARD)

        def spoils(dice: Dice) -> Spoils:
            return tuple(item for _slot, item in roll_drops(field, dice)) if rewarded else ()

        linked, independent = true_odds(spoils), fair_odds(spoils)
        dropped = [gba.items()[id] for id in sorted(set[int]().union(*linked.weights))]
        item = gba.items().find(self.item) if self.item else None
        defeated = [gba.monsters()[unit.stats.id] for unit in field.occupants(field.in_play)]
        return DropOdds(
            **vars(_odds_of(item, linked, independent)),
            version=self.version,
            uncounted=_uncounted(field, item) if rewarded else (),
            formation=field.formation.id if self.formation else None,
            monsters=in_groups(defeated),
            items=tuple(_odds_of(each, linked, independent) for each in dropped),
            assumptions=(EVEN_STATES, *_waiting(field), *release_caveats(self.version)),
            notes=() if rewarded else (_("This formation gives no rewards."),),
        )

    def _field(self) -> Field:
        if (self.formation is None) == (not self.monsters):
            raise InputError(_("Give either a formation or its --monsters."), "formation")
        if self.formation is not None:
            met = formation(names.formations().find(self.formation).id)
            return lay_out(rulebook(), line_up(met), met)
        with blaming("monsters"):
            groups = [name_and_count(words, gba.monsters()) for words in self.monsters]
            counts = [count for _name, count in groups]
            if not all(counts) or sum(counts) > MOST_MONSTERS:
                raise InputError(_("Give 1 to {n} monsters.", n=MOST_MONSTERS))
            each = [monster_named(name, self.version) for name, n in groups for _copy in range(n)]
        return lay_out(rulebook(), dict(enumerate(each, FIRST_MONSTER)))


def _odds_of(
    item: Listing | None, linked: Distribution[Spoils], independent: Distribution[Spoils]
) -> ItemOdds:
    def count(spoils: Spoils) -> int:
        return spoils.count(item.id) if item else len(spoils)

    return item_odds(item, linked.map(count), independent.map(count))


def _uncounted(field: Field, item: Listing | None) -> tuple[Named, ...]:
    def can_drop(stats: Stats) -> bool:
        drop = stats.rare_drop if stats.common_drop == NONE else stats.common_drop
        return drop == item.id if item else drop != NONE

    later = (unit.stats for unit in field.occupants(field.formation.waiting))
    return tuple(dict.fromkeys(Named.of(names.monsters()[m.id]) for m in later if can_drop(m)))


def _waiting(field: Field) -> Iterator[Assumption]:
    absent = [names.monsters()[u.stats.id].name for u in field.occupants(field.formation.waiting)]
    if absent:
        about = _(
            "Only the monsters that open the battle are counted, and not {monsters}.",
            monsters=listed(dict.fromkeys(absent)),
        )
        yield Assumption("opening_monsters", "rule", about, replace="--monsters")


def report(answer: DropOdds) -> Report:
    inputs: list[tuple[Text, Cell]] = [(_("Monsters"), defeated(answer.monsters))]
    if answer.formation is not None:
        inputs.insert(0, (_("Formation"), answer.formation))
    headline = sentences(drop_sentences(answer), _most(answer), _later(answer), provisos(answer))
    return drops_report(answer, headline, [Facts(None, inputs)])


def _later(answer: DropOdds) -> Text | None:
    if not answer.uncounted:
        return None
    return _(
        "That leaves out {monsters}, who may appear later: count them with --monsters.",
        monsters=listed(monster.name for monster in answer.uncounted),
    )


def _most(answer: DropOdds) -> Text | None:
    most = max(answer.exactly.weights)
    if most < 2 or len(answer.exactly) == 1:
        return None
    return _("{n} at once: {chance}.", n=most, chance=odds(answer.exactly[most]))
