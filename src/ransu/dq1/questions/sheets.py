"""What an answer says about the two sides: the inputs it used, and the blows that they trade."""

from collections import Counter
from collections.abc import Mapping
from dataclasses import dataclass

from ransu.catalogue.names import Named
from ransu.chance import Distribution, Probability
from ransu.dq1 import notation, tables
from ransu.dq1.fight import Fight
from ransu.dq1.hits import hits_needed, ordinary
from ransu.dq1.round import monster_mix
from ransu.dq1.rules import critical_blow
from ransu.dq1.scenario import Moment, Scenario
from ransu.dq1.state import Ending, Status
from ransu.dq1.tables import Move, Stat
from ransu.i18n import Text


@dataclass(frozen=True)
class HeroSheet:
    """`mp` is left out where no spell can be cast. `now` has what differs from a fresh start."""

    level: int
    growth: Named
    gear: tuple[Named, ...]
    seeds: Mapping[Stat, int]
    hp: int
    mp: int | None
    attack: int
    defence: int
    agility: int
    items: Mapping[str, int]
    now: Mapping[str, int]
    mid_fight: bool


@dataclass(frozen=True)
class PlanSheet:
    """`kind` is attack, flee, rules or best. `moves` are those that it may make, and `unused` are
    the items that the hero holds besides. `proviso` says when one of the `rules` is passed over."""

    kind: str
    moves: tuple[Named, ...]
    rules: tuple[Text, ...]
    proviso: Text | None
    unused: tuple[Named, ...]


@dataclass(frozen=True)
class ActionSheet:
    """`chance` is at the start of the fight, or over a whole rotation."""

    action: Named
    amount: Distribution[int] | None
    chance: Probability
    chance_when_low: Probability | None


@dataclass(frozen=True)
class FightSheet:
    """Damage and hits are those of ordinary blows, neither dodged nor critical."""

    monster: Named
    hp: Distribution[int]
    attack: int
    defence: int
    agility: int
    hero_first: Probability
    damage_dealt: Distribution[int]
    critical_damage: Distribution[int]
    damage_taken: Distribution[int]
    hits_to_kill: Distribution[int] | None
    hits_to_be_killed: Distribution[int] | None
    actions: tuple[ActionSheet, ...]
    rotation: tuple[Named, ...]


def chances(endings: Distribution[Ending]) -> dict[str, Probability]:
    return {ending.value: endings[ending] for ending in Ending}


def hero_sheet(scenario: Scenario) -> HeroSheet:
    build, hero = scenario.build, scenario.battle.fights[0].hero
    carried = {**scenario.bag._asdict(), "flute": int(scenario.flute)}
    return HeroSheet(
        level=hero.level,
        growth=Named.of(build.growth),
        gear=tuple(map(Named.of, build.gear)),
        seeds=build.seeds,
        hp=hero.hp,
        mp=hero.mp if any(move.mp for move in scenario.menu) else None,
        attack=hero.attack,
        defence=hero.defence,
        agility=hero.agility,
        items={item: count for item, count in carried.items() if count},
        now=_now(scenario.moment),
        mid_fight=scenario.moment.status is not None,
    )


def plan_sheet(scenario: Scenario) -> PlanSheet:
    moves, policy = tuple(map(Named.of, scenario.menu)), scenario.policy
    unused = tuple(map(Named.of, _unused(scenario)))
    if policy is None:
        return PlanSheet("best", moves, (), None, unused)
    plain = not policy.lines and policy.otherwise.id in ("attack", "flee")
    kind = policy.otherwise.id if plain else "rules"
    return PlanSheet(kind, moves, tuple(notation.write(policy)), notation.proviso(policy), unused)


def _unused(scenario: Scenario) -> list[Move]:
    held = [move for move in tables.moves() if move.stock and scenario.bag.cover(move)]
    held += [tables.moves()["fairy_flute"]] if scenario.flute else []
    used = {move.id for move in scenario.menu}
    return [move for move in held if move.id not in used]


def _now(moment: Moment) -> dict[str, int]:
    given = {"current_hp": moment.hp, "current_mp": moment.mp, "monster_mp": moment.monster_mp}
    status = (moment.status or Status())._asdict()
    status["round"] = status["phase"] and status["phase"] + 1
    return {key: value for key, value in given.items() if value is not None} | {
        key: value for key, value in status.items() if value and key != "phase"
    }


def fight_sheets(scenario: Scenario) -> tuple[FightSheet, ...]:
    return tuple(_fight_sheet(fight, scenario.battle.hp) for fight in scenario.battle.fights)


def _fight_sheet(fight: Fight, hero_hp: int) -> FightSheet:
    monster = fight.monster
    dealt = ordinary(fight.hero_effect(tables.moves()["attack"], asleep=True))
    taken = ordinary(fight.monster_effect(monster.actions["attack"]))
    usual = _mix(fight, low=monster.heals_at >= monster.hp)
    low = _mix(fight, low=True) if monster.does("heal") and monster.heals_at < monster.hp else None
    return FightSheet(
        monster=Named(monster.id, monster.name),
        hp=fight.starting_hp,
        attack=monster.attack,
        defence=monster.defence,
        agility=monster.agility,
        hero_first=fight.hero_first,
        damage_dealt=dealt,
        critical_damage=critical_blow(fight.hero.attack),
        damage_taken=taken,
        hits_to_kill=hits_needed(fight.starting_hp, dealt),
        hits_to_be_killed=hits_needed(Distribution.of([hero_hp]), taken),
        actions=tuple(
            ActionSheet(Named.of(a), _amount(fight, a), usual[a], low[a] if low else None)
            for a in monster.repertoire
        ),
        rotation=tuple(map(Named.of, monster.rotation)),
    )


def _mix(fight: Fight, low: bool) -> Distribution[Move | None]:
    weights: Counter[Move | None] = Counter()
    for phase in range(len(fight.monster.rotation) or 1):
        weights.update(monster_mix(fight, Status(monster_mp=fight.monster.mp, phase=phase), low))
    return Distribution(weights)


def _amount(fight: Fight, action: Move) -> Distribution[int] | None:
    changes_hp = action.kind == "attack" or action.high
    return ordinary(fight.monster_effect(action)) if changes_hp else None
