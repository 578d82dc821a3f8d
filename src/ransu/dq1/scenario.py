"""A battle as a player describes it, and the estimates that its odds rest on."""

from collections.abc import Iterator
from dataclasses import dataclass, fields, replace
from functools import cached_property

from ransu.dq1.battle import Battle
from ransu.dq1.bestiary import Species
from ransu.dq1.corrections import Corrections
from ransu.dq1.estimates import Estimate, Value
from ransu.dq1.fight import Fight
from ransu.dq1.fighters import AssumedRules, Hero, Monster
from ransu.dq1.hero import Build
from ransu.dq1.monster import muster
from ransu.dq1.notation import write_line
from ransu.dq1.policy import Line, Policy, Span
from ransu.dq1.rules import base_damage
from ransu.dq1.state import Goal, Status, Supplies
from ransu.dq1.tables import Move
from ransu.errors import InputError
from ransu.i18n import Wording

_ = Wording("dq1")

# The game's own figures come to about 80,000.
MOST_HP_PAIRS = 150_000


@dataclass(frozen=True)
class Moment:
    """Where the first fight stands. None is a full or unrolled value, or a fight yet to begin."""

    hp: int | None = None
    mp: int | None = None
    monster_hp: int | None = None
    monster_mp: int | None = None
    status: Status | None = None

    def status_against(self, monster: Monster) -> Status | None:
        """The status with the monster's MP filled in."""
        if self.status is None:
            return None
        if self.status.phase and not monster.rotation:
            raise InputError(_("The {monster} has no rotation.", monster=monster.name), "round")
        _at_most(self.status.phase + 1, len(monster.rotation) or 1, "round")
        _at_most(self.monster_mp, monster.mp, "monster_mp")
        mp = monster.mp if self.monster_mp is None else self.monster_mp
        return self.status._replace(monster_mp=0 if self.status.monster_sealed else mp)


@dataclass(frozen=True)
class Scenario:
    """`menu` is every move that the hero may make, and `bag` is his supplies, MP aside.
    He may hold the `flute` and have no use for it.

    Without a `policy`, he is to play his best.
    """

    opponents: tuple[Species, ...]
    build: Build
    corrections: Corrections
    menu: tuple[Move, ...]
    policy: Policy | None = None
    goal: Goal = Goal.WIN
    bag: Supplies = Supplies()
    moment: Moment = Moment()
    flute: bool = False

    @cached_property
    def battle(self) -> Battle:
        hero, moment = self._hero[0], self.moment
        first, *later = (monster for monster, _estimated in self._monsters)
        _check_size(hero.hp, max(monster.hp for monster in (first, *later)))
        _at_most(moment.hp, hero.hp, "current_hp")
        _at_most(moment.mp, hero.mp, "current_mp")
        _at_most(moment.monster_hp, first.hp, "monster_hp")
        status = moment.status_against(first)
        rules = self.corrections.rules
        fights = (
            Fight(hero, first, rules, moment.monster_hp),
            *(Fight(hero, m, rules) for m in later),
        )
        for line in self.policy.lines if self.policy else ():
            _check_line(line, fights)
        supplies = self.bag._replace(mp=hero.mp if moment.mp is None else moment.mp)
        return Battle(fights, moment.hp or hero.hp, supplies, status)

    @property
    def plain_play(self) -> Policy:
        """What the hero does when he plays his best, and has no reason to do anything else."""
        return Policy((), next(move for move in self.menu if move.free))

    def following(self, policy: Policy) -> "Scenario":
        if policy == self.policy:
            return self
        return replace(self, policy=policy, menu=policy.moves)

    @cached_property
    def estimates(self) -> list[Estimate]:
        """The estimates that have a part in these fights."""
        found = list(self._hero[1])
        for monster, estimated in self._monsters:
            found += (one for one in estimated if self._matters(monster, one.key))
        return list(dict.fromkeys(found))

    def assumed_rules(self) -> list[str]:
        """The assumed rules that have a part in these fights, unless the player changed them."""
        used = {rule for fight in self.battle.fights for rule in self._rules_of(fight)}
        rules = self.corrections.rules
        return [
            rule.name
            for rule in fields(AssumedRules)
            if rule.name in used and getattr(rules, rule.name) == rule.default
        ]

    def variants(self, estimate: Estimate) -> Iterator[tuple[Value, "Scenario"]]:
        """This scenario with the estimate at each other value that fits the player's figures."""
        for value in estimate.others:
            variant = replace(self, corrections=self._correcting(estimate, value))
            try:
                variant.battle.borrow(self.battle)
            except InputError:
                continue
            yield value, variant

    @cached_property
    def _hero(self) -> tuple[Hero, list[Estimate]]:
        return self.build.hero(self.corrections, casts=any(move.mp for move in self.menu))

    @cached_property
    def _monsters(self) -> list[tuple[Monster, list[Estimate]]]:
        return [muster(species, self.corrections) for species in self.opponents]

    def _correcting(self, estimate: Estimate, value: Value) -> Corrections:
        figure = {estimate.key: value}
        if estimate.owner == "hero":
            return self.corrections.with_level(self.build.growth.id, self.build.level, figure)
        return self.corrections.with_monster(estimate.owner, figure)

    def _may(self, kind: str) -> bool:
        return any(move.kind == kind for move in self.menu)

    def _matters(self, monster: Monster, key: str) -> bool:
        return {
            "evade": self._may("attack"),
            "resist_damage": self._may("blast"),
            "resist_sleep": self._may("sleep"),
            "resist_stopspell": self._may("stopspell"),
            "mp": any(action.mp for action in monster.repertoire),
            "heals_at": monster.does("heal"),
            "flee_level": monster.does("flee"),
        }.get(key, True)

    def _rules_of(self, fight: Fight) -> Iterator[str]:
        hero, monster = fight.hero, fight.monster
        bases = [base_damage(hero.attack, monster.defence)] * self._may("attack")
        bases += [base_damage(monster.attack, hero.defence)] * monster.does("attack")
        casts = any(action.mp for action in monster.repertoire)
        harms = any(move.harms for move in self.menu)
        sleeps = monster.does("sleep") or (self._may("sleep") and monster.resist_sleep < 7)
        parts = {
            "start_hp": harms and len(fight.starting_hp) > 1 and monster.hp > 9,
            "surprise": monster.boss,
            "scratch": any(base < 2 for base in bases),
            "low_damage": any(2 <= base < 9 for base in bases),
            "critical_dodged": self._may("attack") and monster.evade,
            "sleeper_dodges": sleeps,
            "hit_wakes": sleeps,
            "stopspell_fades": monster.does("stopspell"),
            "monster_costs": casts,
            "failed_spell": casts,
            "blocked_rotation": monster.rotation and (casts or monster.does("flee")),
            "guard": harms and monster.does("defend"),
            "mirror_shield_wards": self.build.carries("mirror_shield")
            and any(monster.does(kind) for kind in {"blast", "breath"} - hero.wards),
            "hero_spells": self._may("blast") and monster.resist_damage < 7,
            "escape": self._may("flee"),
            "sleep_resets_escapes": self._may("flee") and monster.does("sleep"),
        }
        return (rule for rule, has_part in parts.items() if has_part)


def _check_line(line: Line, fights: tuple[Fight, ...]) -> None:
    about = [fight for number, fight in enumerate(fights) if line.is_about(number, fight)]
    if not about:
        message = _("The rule '{rule}' fits none of these fights.", rule=write_line(line))
        raise InputError(message, "plan")
    for fight in about:
        if fight.monster_heals and line.dealt != Span():
            message = _(
                "The {monster} heals, so a rule for that fight cannot go by the damage dealt.",
                monster=fight.monster.name,
            )
            raise InputError(message, "plan")


def _check_size(hero_hp: int, monster_hp: int) -> None:
    if hero_hp * monster_hp > MOST_HP_PAIRS:
        message = _(
            "The hero's HP times the monster's is {size:,} states, over the limit of {limit:,}.",
            size=hero_hp * monster_hp,
            limit=MOST_HP_PAIRS,
        )
        raise InputError(message, "hp")


def _at_most(value: int | None, most: int, field: str) -> None:
    if value is not None and value > most:
        raise InputError(_("{value} is over the most here, {most}.", value=value, most=most), field)
