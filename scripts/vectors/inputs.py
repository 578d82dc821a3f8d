"""A row's moves, units and commands as the engine's records."""

from dataclasses import replace

from ransu.ff5.data.constants import (
    NONE,
    Aim,
    Category,
    Creature,
    Element,
    Modifier,
    Option,
    Status,
    Trait,
    mask_of,
)
from ransu.ff5.data.records import Blade, Move, Rulebook, Stats, Weapon
from ransu.ff5.data.tables import rulebook
from ransu.ff5.engine.actions.order import Order
from vectors.wording import NUMBERS, SETS, Row, command_id, mask

# The engine inflicts a status from any of the first three groups by one formula.
_FORMULAS = {
    **dict.fromkeys(("status_a", "status_b", "status_c"), "status"),
    "status_d": "special_status",
}
_SIDES = {"self": 0, "ally": Aim.ONE, "enemy": Aim.ENEMY, "anyone": Aim.ROULETTE | Aim.ENEMY}
_FLAG_OPTIONS = {"move_row": Option.FLIP_ROW, "revive": Option.FULL_MP | Option.LENIENT}
_SPECIALTY_MODIFIERS = {"attack_x1_5", "sure_hit_no_defense"}


def move(record: Row, table: str, id: int) -> Move:
    def total(*keys: str) -> int:
        return sum(record.get(key, 0) for key in keys)

    def union(vocabulary: type, *keys: str) -> int:
        return mask(vocabulary, [name for key in keys for name in record.get(key, [])])

    formula = record["formula"]
    flag = _FLAG_OPTIONS.get(formula, Option.LENIENT) if total("flag") >= 128 else 0
    return Move(
        _FORMULAS.get(formula, formula),
        table,
        id,
        aim=_SIDES[record.get("side", "self")] | Aim.ALL * total("hits_all"),
        category=union(Category, "categories"),
        options=union(Option, "operations", "restores", "raises", "special")
        | flag
        | Option.REFLECTABLE * (not total("ignores_reflect"))
        | Option.REACHES_FALLEN * total("reaches_fallen")
        | Option.TOAD_CAN_CAST * total("toad_can_use"),
        mp=total("mp_cost", "rune_mp"),
        hits=1 + total("extra_hits"),
        hit=total("hit"),
        power=total("power", "bonus"),
        multiplier=total("multiplier"),
        amount=total("amount", "amount_low", "divisor") + 256 * total("amount_high"),
        sixteenths=total("sixteenths"),
        chance=total("critical", "status_chance"),
        duration=total("duration"),
        element=union(Element, "elements", "element_boost"),
        status=union(Status, "status", "status_a", "status_b", "status_c")
        | union(Status, "user_status", "status_immune"),
        cures=union(Status, "cures", "cures_a", "cures_b", "cures_c", "removes"),
        creature=union(Creature, "creatures"),
        absorb=union(Element, "absorb"),
        immune=union(Element, "immune"),
        weak=union(Element, "weak"),
    )


def rules_for(row: Row) -> Rulebook:
    """The engine's tables, with the records that the row brings laid over them."""
    rules = rulebook()
    for table in ("attacks", "effects", "items"):
        brought = {int(id): move(it, table, int(id)) for id, it in row.get(table, {}).items()}
        rules = replace(rules, **{table: getattr(rules, table) | brought})
    return rules


def stats(unit: Row) -> Stats:
    special = set(unit.get("special", []))
    traits = [*unit.get("abilities", []), *unit.get("gear_effects", [])]
    return Stats(
        **{ours: unit.get(theirs, 0) for theirs, ours in NUMBERS.items()},
        **{ours: mask(kind, unit.get(theirs, [])) for theirs, (ours, kind) in SETS.items()},
        hp=unit.get("hp", 0),
        mp=unit.get("mp", 0),
        status=mask(Status, unit.get("status", [])),
        back_row=unit.get("back_row", False),
        cannot_evade=mask(Category, unit.get("cannot_evade", [])),
        traits=mask(Trait, traits + unit.get("command_immune", []))
        | Trait.SHIELD * unit.get("shield", False)
        | Trait.BERSERKER * unit.get("berserker_job", False)
        | Trait.BETTER_CONTROL * unit.get("control_up", False),
        right=_weapon(unit.get("right_hand")),
        left=_weapon(unit.get("left_hand")),
        blade=_blade(unit),
        caught=unit.get("caught_monster", NONE),
        specialty_modifiers=mask(Modifier, special & _SPECIALTY_MODIFIERS),
        specialty_status=mask(Status, special - _SPECIALTY_MODIFIERS),
        common_steal=unit.get("common_steal", NONE),
        rare_steal=unit.get("rare_steal", NONE),
        common_drop=unit.get("sure_drop", NONE),
        rare_drop=unit.get("rare_drop", NONE),
        gil=unit.get("gil", 0),
    )


def order(entry: Row) -> Order:
    second = entry.get("second", {})
    first_item, second_item = entry.get("item_ids", [entry.get("item_id", NONE), NONE])
    return Order(
        command_id(entry["command"]),
        mask_of(entry["targets"]),
        entry.get("attack_id", first_item),
        second.get("attack_id", second_item),
        mask_of(second.get("targets", [])),
    )


def _weapon(hand: Row | None) -> Weapon | None:
    if hand is None:
        return None
    spell, instead = hand.get("follow_up", {}), hand.get("replace_with", {})
    return Weapon(
        move(hand, "weapons", NONE),
        hand.get("attack", 0),
        chance=(spell or instead).get("chance", 0),
        spell=spell.get("attack_id", NONE),
        command=command_id(instead["command"]) if instead else NONE,
        wonder_wand=hand.get("wonder_rod", False),
    )


def _blade(unit: Row) -> Blade | None:
    first, second, third = (mask(Element, unit.get(f"blade_elements_{n}", [])) for n in (1, 2, 3))
    status = mask(Status, unit.get("blade_status", []))
    blade = Blade(first, second, third, status, mask(Option, unit.get("blade_special", [])))
    return None if blade == Blade() else blade
