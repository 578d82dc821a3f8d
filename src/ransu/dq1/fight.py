"""One hero against one monster: what each move does to the other's HP."""

from dataclasses import dataclass, field
from functools import cached_property, lru_cache
from typing import Literal, NamedTuple

from ransu.chance import Distribution, Probability
from ransu.dq1 import rules
from ransu.dq1.bestiary import DRAGONLORD
from ransu.dq1.fighters import AssumedRules, Hero, Monster
from ransu.dq1.tables import Move

_SCRATCH = {"even": (1, 1), "0": (1, 0), "1": (0, 1)}
_LOW_DAMAGE = {"even": (1, 1, 1), "peaked": (1, 2, 1)}
_DQ2_COSTS = {"healmore": 5}


class Roll(NamedTuple):
    how: Literal["plain", "critical", "dodged", "resisted"]
    amount: int


@dataclass(frozen=True, eq=False)
class Effect:
    """A change in one side's HP. Equal ones are made once, so they compare by identity."""

    on_hero: bool
    heals: bool
    rolls: Distribution[Roll]

    @cached_property
    def amounts(self) -> Distribution[int]:
        return self.rolls.map(lambda roll: roll.amount)

    @cached_property
    def by_harm(self) -> list[tuple[bool, float, "Effect"]]:
        """The rolls that take HP apart from those that take none, with the chance of each."""
        parts = []
        for harms, chance in self.amounts.map(bool):
            rolls = {roll: p for roll, p in self.rolls if bool(roll.amount) == harms}
            parts.append((harms, chance, Effect(self.on_hero, self.heals, Distribution(rolls))))
        return parts


@dataclass(frozen=True, eq=False)
class Fight:
    """`monster_hp` fixes the HP that the monster starts with, which is otherwise rolled."""

    hero: Hero
    monster: Monster
    assumed: AssumedRules = AssumedRules()
    monster_hp: int | None = None
    _effects: dict[object, Effect] = field(default_factory=dict, init=False, repr=False)

    @cached_property
    def starting_hp(self) -> Distribution[int]:
        if self.monster_hp or self.monster.boss or self.assumed.start_hp == "full":
            return Distribution.of([self.monster_hp or self.monster.hp])
        return rules.starting_hp(self.monster.hp, self.assumed.start_hp == "round_up")

    @cached_property
    def hero_first(self) -> Probability:
        return rules.hero_first(self.hero.agility, self.monster.agility)

    @cached_property
    def spell_costs(self) -> list[int]:
        """What the monster pays for its spells, the cheapest first."""
        return sorted(self.monster_cost(action) for action in self.monster.repertoire if action.mp)

    @cached_property
    def ample_mp(self) -> int:
        """With this much or more, the monster's MP makes no difference to how a round goes."""
        return sum(self.spell_costs[:1] + self.spell_costs[-1:])

    @property
    def monster_heals(self) -> bool:
        """Even with no MP to heal with, its true HP decides whether it wastes turns on trying."""
        return self.monster.does("heal")

    @property
    def hp_is_known(self) -> bool:
        """Whether a player can work out the monster's HP by adding up his hits."""
        return len(self.starting_hp) == 1 and not self.monster_heals

    def is_idle(self, move: Move) -> bool:
        """Whether a move of the hero's can do nothing at all to this monster."""
        match move.kind:
            case "blast":
                return self.monster.resist_damage == 7
            case "sleep":
                return not self.ailment_chance(move)
            case "stopspell":
                return not (self.ailment_chance(move) and self.spell_costs)
            case "flee":
                return not self.escape_chance(0, free_round=False)
        return False

    def monster_cost(self, action: Move) -> int:
        if self.assumed.monster_costs == "dq2":
            return _DQ2_COSTS.get(action.id, action.mp)
        return action.mp

    def escape_chance(self, failures: int, free_round: bool) -> float:
        escape = self.assumed.escape
        if escape == "never" or (escape == "usual" and self.monster.id in DRAGONLORD):
            return 0
        return 1 if free_round or escape == "certain" else rules.ESCAPES[failures]

    def ailment_chance(self, move: Move) -> float:
        """The chance that the hero's Sleep, Stopspell or flute takes hold."""
        if move.id == "fairy_flute" and self.monster.id == "golem":
            return 1
        monster = self.monster
        return 1 - (monster.resist_sleep if move.kind == "sleep" else monster.resist_stopspell) / 7

    def hero_effect(self, move: Move, asleep: bool = False, guarding: bool = False) -> Effect:
        """What a move of the hero's does, given the state of the monster."""
        key = ("hero", move, asleep, guarding)
        if key not in self._effects:
            heals = move.kind == "heal"
            rolls = self._hero_rolls(move, asleep)
            if guarding and not heals:
                rolls = rolls.map(lambda roll: Roll(roll.how, rules.guarded(roll.amount)))
            self._effects[key] = _effect(heals, heals, tuple(rolls))
        return self._effects[key]

    def monster_effect(self, action: Move, asleep: bool = False) -> Effect:
        """What an action of the monster's does, given the state of the hero."""
        key = ("monster", action, asleep and action.kind == "attack")
        if key not in self._effects:
            heals = action.kind == "heal"
            rolls = self._monster_rolls(action, asleep)
            self._effects[key] = _effect(not heals, heals, tuple(rolls))
        return self._effects[key]

    def _hero_rolls(self, move: Move, asleep: bool) -> Distribution[Roll]:
        if move.kind == "attack":
            return self._sword_rolls(asleep)
        amounts = rules.between(move.low, move.high)
        if move.kind == "blast":
            if self.assumed.hero_spells == "dice":
                amounts = rules.mean_of_dice(move.low, move.high)
            return _either(self.monster.resist_damage / 7, _RESISTED, _plain(amounts))
        if move.kind == "throw" and self.monster.id == "metal_slime":
            amounts = self._blow(0, 0)
        return _plain(amounts)

    def _sword_rolls(self, asleep: bool) -> Distribution[Roll]:
        dodge = self._dodge(self.monster.evade / 64, asleep)
        plain = _plain(self._blow(self.hero.attack, self.monster.defence))
        critical = rules.critical_blow(self.hero.attack).map(lambda n: Roll("critical", n))
        return _either(
            rules.CRITICAL,
            _either(dodge if self.assumed.critical_dodged else 0, _DODGED, critical),
            _either(dodge, _DODGED, plain),
        )

    def _monster_rolls(self, action: Move, asleep: bool) -> Distribution[Roll]:
        if action.kind == "attack":
            plain = _plain(self._blow(self.monster.attack, self.hero.defence))
            return _either(self._dodge(rules.HERO_DODGES, asleep), _DODGED, plain)
        amounts = rules.mean_of_dice(action.low, action.high)
        return _plain(amounts.map(rules.warded) if action.kind in self.hero.wards else amounts)

    def _blow(self, attack: int, defence: int) -> Distribution[int]:
        base = rules.base_damage(attack, defence)
        return rules.blow(
            base, _SCRATCH[self.assumed.scratch], _LOW_DAMAGE[self.assumed.low_damage]
        )

    def _dodge(self, chance: float, asleep: bool) -> float:
        return chance if self.assumed.sleeper_dodges or not asleep else 0


_DODGED = Distribution.of([Roll("dodged", 0)])
_RESISTED = Distribution.of([Roll("resisted", 0)])


@lru_cache(maxsize=256)
def _effect(on_hero: bool, heals: bool, rolls: tuple[tuple[Roll, float], ...]) -> Effect:
    return Effect(on_hero, heals, Distribution(dict(rolls)))


def _plain(amounts: Distribution[int]) -> Distribution[Roll]:
    return amounts.map(lambda amount: Roll("plain", amount))


def _either(
    chance: float, this: Distribution[Roll], that: Distribution[Roll]
) -> Distribution[Roll]:
    sides = Distribution({True: chance, False: 1 - chance})
    return sides.then(lambda heads: this if heads else that)
