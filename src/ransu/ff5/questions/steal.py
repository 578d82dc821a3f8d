"""Should I wear Thief's Gloves, and how many tries will the rare item take?"""

from dataclasses import dataclass, replace
from typing import ClassVar, Literal

from ransu.catalogue.names import Named
from ransu.chance import Distribution, Probability
from ransu.errors import InputError, blaming
from ransu.ff5.calculator.action_odds import ActionOdds, field_of
from ransu.ff5.calculator.odds import true_odds
from ransu.ff5.data.constants import FIRST_MONSTER, NONE, CommandId
from ransu.ff5.data.records import Formation, Save, Stats
from ransu.ff5.data.tables import rulebook
from ransu.ff5.engine.actions.order import Order
from ransu.ff5.engine.rng import Dice
from ransu.ff5.notation import gba, names
from ransu.ff5.notation.character import Character
from ransu.ff5.notation.gba import Version
from ransu.ff5.questions.caveats import EVEN_STATES, monster_caveats, release_caveats
from ransu.ff5.questions.options import Level, monster_named, version_option
from ransu.ff5.questions.provisos import provisos
from ransu.forms.answer import Answer, Assumption
from ransu.forms.drops import CONFIDENCES
from ransu.forms.request import Request, option
from ransu.i18n import Text, Wording, sentences
from ransu.job import Job
from ransu.render.blocks import Block, Cell, Column, Facts, Report, Table
from ransu.render.numbers import odds, percent

_ = Wording("ff5_calculator")

Loot = Literal["fail", "common", "rare"]

_COMMANDS = {"steal": CommandId.STEAL, "mug": CommandId.MUG, "fight": CommandId.FIGHT}
# Stand-ins, as both slots may hold one item.
_SLOTS: dict[int, Loot] = {NONE: "fail", 0: "common", 1: "rare"}


@dataclass(frozen=True)
class PerTry:
    fail: Probability
    common: Probability
    rare: Probability


@dataclass(frozen=True)
class Taken:
    common: Probability
    rare: Probability


@dataclass(frozen=True, kw_only=True)
class Thefts:
    """`tries` is the mean until something is taken. A battle, or a Return, ends with that, and the
    `_for_rare` figures are means until the rare item. Each is None where it never comes."""

    gloves: bool
    per_try: PerTry
    until_taken: Taken | None
    tries: float | None
    tries_for_rare: float | None
    battles_for_rare: float | None
    battles: dict[int, int | None]


@dataclass(frozen=True, kw_only=True)
class StealOdds(Answer, Thefts):
    """`other` is with the gloves the other way."""

    version: Version
    monster: Named
    command: Named
    common_item: Named | None
    rare_item: Named | None
    other: Thefts
    advice: Literal["gloves_on", "gloves_off"] | None


@dataclass(frozen=True, kw_only=True)
class StealRequest(Request):
    title = _("Steal odds")
    summary = _("The exact odds of a steal, the tries that the rare item takes, and the gloves.")
    example: ClassVar = {"monster": "Crystal Dragon"}

    monster: str = option(_("Monster"), positional=True, names=gba.monsters)
    gloves: bool = option(_("Thief's Gloves"), default=False)
    command: Literal["steal", "mug", "fight"] = option(
        _("Command"),
        _("Fight steals only with the Thief Knife."),
        default="steal",
        choices={"steal": _("Steal"), "mug": _("Mug"), "fight": _("Fight")},
    )
    weapon: tuple[str, ...] = option(
        _("Weapons"),
        _("For Mug: their rolls come first."),
        default=(),
        names=names.weapons,
        rare=True,
    )
    level: Level = option(_("Level"), default=50, rare=True)
    full_inventory: bool = option(
        _("Full inventory"), _("It holds the rare item, and no more."), default=False, rare=True
    )
    version: Version = version_option()

    def answer(self, job: Job) -> StealOdds:
        with blaming("monster"):
            victim = monster_named(self.monster, self.version)
        bare, gloved = self._thefts(victim, False), self._thefts(victim, True)
        varied = _("Your timing varies, so that each try starts from a fresh state.")
        return StealOdds(
            **vars(gloved if self.gloves else bare),
            version=self.version,
            monster=Named.of(gba.monsters()[victim.id]),
            command=Named.of(names.commands()[_COMMANDS[self.command]]),
            common_item=_item(victim.common_steal),
            rare_item=_item(victim.rare_steal),
            other=bare if self.gloves else gloved,
            advice=_advice(bare, gloved, victim.common_steal == victim.rare_steal),
            assumptions=(
                EVEN_STATES,
                Assumption("varied_timing", "rule", varied),
                *monster_caveats(victim),
                *release_caveats(self.version),
            ),
        )

    def _thefts(self, victim: Stats, gloves: bool) -> Thefts:
        exchange = self._exchange(victim, gloves)

        def loot(dice: Dice) -> Loot:
            return _SLOTS[exchange.play(dice).field.units[FIRST_MONSTER].stolen]

        odds = true_odds(loot)
        taken = Distribution({kind: n for kind, n in odds.weights.items() if kind != "fail"})
        return Thefts(
            gloves=gloves,
            per_try=PerTry(odds["fail"], odds["common"], odds["rare"]),
            until_taken=Taken(taken["common"], taken["rare"]) if taken else None,
            tries=odds.total / taken.total if taken else None,
            tries_for_rare=_mean_wait(odds["rare"]),
            battles_for_rare=_mean_wait(taken["rare"]),
            battles={percent: taken["rare"].tries_for(percent) for percent in CONFIDENCES},
        )

    def _exchange(self, victim: Stats, gloves: bool) -> ActionOdds:
        weapons = self.weapon or (("Thief Knife",) if self.command == "fight" else ("Knife",))
        gear = (*weapons, *(["Thief's Gloves"] if gloves else []))
        try:
            thief = Character(level=self.level, abilities=("Dual-Wield",), gear=gear).stats()
        except InputError as error:
            raise InputError(error.message, "weapon") from None
        common, rare = victim.common_steal, victim.rare_steal
        marked = replace(
            victim,
            common_steal=NONE if common == NONE else 0,
            rare_steal=NONE if rare == NONE else 1,
        )
        held = ((1, 1), (0, 1)) if common == rare else ((1, 1),)
        save = Save(inventory=held, inventory_full=self.full_inventory)
        field = field_of(rulebook(), {0: thief, FIRST_MONSTER: marked}, Formation(), save)
        return ActionOdds(
            field, 0, Order(_COMMANDS[self.command], 1 << FIRST_MONSTER), FIRST_MONSTER
        )


def _item(id: int) -> Named | None:
    return None if id == NONE else Named.of(gba.items()[id])


def _mean_wait(chance: Probability) -> float | None:
    return 1 / chance.p if chance.p else None


def _advice(bare: Thefts, gloved: Thefts, alike: bool) -> Literal["gloves_on", "gloves_off"] | None:
    """Fewer battles for the rare item come first; then fewer tries."""
    if not gloved.tries:
        return None
    if not alike and bare.battles_for_rare and gloved.battles_for_rare:
        return "gloves_off" if bare.battles_for_rare < gloved.battles_for_rare else "gloves_on"
    return "gloves_on"


def report(answer: StealOdds) -> Report:
    inputs: list[tuple[Text, Cell]] = [
        (_("Common steal"), _name(answer.common_item)),
        (_("Rare steal"), _name(answer.rare_item)),
        (_("Command"), answer.command.name),
        (_("Thief's Gloves"), answer.gloves),
    ]
    bare, gloved = sorted((answer, answer.other), key=lambda thefts: thefts.gloves)
    table = _table(bare, gloved)
    blocks: list[Block] = [Facts(None, inputs), *([table] if answer.advice else [])]
    headline = sentences(_odds(answer), _advice_text(answer, bare, gloved), provisos(answer))
    return Report(headline, blocks, data=table)


def _name(item: Named | None) -> Text:
    return item.name if item else _("none")


def _odds(answer: StealOdds) -> Text:
    monster, taken, per_try = answer.monster.name, answer.until_taken, answer.per_try
    if taken is None:
        return _("Nothing can be stolen from {monster} this way.", monster=monster)
    alike = answer.common_item == answer.rare_item
    if alike or not taken.common.p or not taken.rare.p:
        return _(
            "{item} from {monster}: {chance} a try, or {tries:.1f} tries on average.",
            item=_name(answer.common_item if taken.common.p else answer.rare_item),
            monster=monster,
            chance=percent(1 - per_try.fail.p),
            tries=answer.tries,
        )
    return _(
        "{item} from {monster}: {chance} a try, and 1 in {battles:.3g} of successful steals.",
        item=_name(answer.rare_item),
        monster=monster,
        chance=odds(per_try.rare),
        battles=answer.battles_for_rare,
    )


def _advice_text(answer: StealOdds, bare: Thefts, gloved: Thefts) -> Text | None:
    if answer.advice == "gloves_off":
        return _(
            "Leave the gloves off: {bare:.3g} battles on average, against {gloved:.3g}.",
            bare=bare.battles_for_rare,
            gloved=gloved.battles_for_rare,
        )
    if answer.advice == "gloves_on" and bare.tries:
        return _(
            "Wear the gloves: {gloved:.3g} tries on average, against {bare:.3g}.",
            bare=bare.tries,
            gloved=gloved.tries,
        )
    return None


def _table(bare: Thefts, gloved: Thefts) -> Table:
    labels = [
        _("A try fails"),
        _("A try takes the common item"),
        _("A try takes the rare item"),
        _("What is taken is the rare item"),
        _("Tries until something is taken"),
        _("Tries until the rare item"),
        _("Battles or Returns until the rare item"),
        *(_("Battles for a {n}% chance of it", n=n) for n in bare.battles),
    ]
    columns = (Column("figure", ""), Column("bare", _("No gloves")), Column("gloves", _("Gloves")))
    rows = zip(labels, _figures(bare), _figures(gloved), strict=True)
    return Table(None, columns, [row for row in rows if row[1:] != (None, None)])


def _figures(thefts: Thefts) -> list[Cell]:
    return [
        *vars(thefts.per_try).values(),
        thefts.until_taken.rare if thefts.until_taken else None,
        thefts.tries,
        thefts.tries_for_rare,
        thefts.battles_for_rare,
        *thefts.battles.values(),
    ]
