"""Should I wear Thief's Gloves, and how many tries will the rare item take?"""

from dataclasses import dataclass, replace
from typing import ClassVar, Literal

from ransu.catalogue.names import Named
from ransu.chance import Distribution, Probability
from ransu.errors import InputError, blaming
from ransu.ff5.actions.order import Order
from ransu.ff5.data.records import Formation, Save, Stats
from ransu.ff5.data.tables import rulebook
from ransu.ff5.data.vocabulary import FIRST_MONSTER, NONE, Command
from ransu.ff5.research.exchange import Exchange, field_of
from ransu.ff5.research.odds import true_odds
from ransu.ff5.rng import Dice
from ransu.ff5.words import gba, names
from ransu.ff5.words.gba import Version
from ransu.ff5.words.member import Member
from ransu.job import Job
from ransu.questions.answer import Answer, Assumption
from ransu.questions.ff5.caveats import EVEN_STATES, monster_caveats, release_caveats
from ransu.questions.ff5.options import Level, monster_named, version_option
from ransu.questions.request import Request, option
from ransu.questions.spoils import CONFIDENCES
from ransu.wording import Wording

_ = Wording("ff5_calculator")

Loot = Literal["fail", "common", "rare"]

_COMMANDS = {"steal": Command.STEAL, "mug": Command.MUG, "fight": Command.FIGHT}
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
class Steal(Request):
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

    def _exchange(self, victim: Stats, gloves: bool) -> Exchange:
        weapons = self.weapon or (("Thief Knife",) if self.command == "fight" else ("Knife",))
        gear = (*weapons, *(["Thief's Gloves"] if gloves else []))
        try:
            thief = Member(level=self.level, abilities=("Dual-Wield",), gear=gear).stats()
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
        return Exchange(field, 0, Order(_COMMANDS[self.command], 1 << FIRST_MONSTER), FIRST_MONSTER)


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
