"""Healing, curing and reviving."""

from collections.abc import Callable
from typing import Final

from ransu.ff5.data.constants import Option, Status, Trait
from ransu.ff5.engine.actions import amounts, modifiers
from ransu.ff5.engine.actions.accuracy import magic_lands, requires
from ransu.ff5.engine.actions.action import Blow
from ransu.ff5.engine.actions.ailments import cure, inflict
from ransu.ff5.engine.actions.formulas.damage import spell_base
from ransu.ff5.engine.actions.formulas.statuses import kill_unless_heavy
from ransu.ff5.engine.actions.hit import Stage
from ransu.ff5.engine.draws import Draw


def heal(blow: Blow) -> None:
    spell_base(blow, 0)
    modifiers.spread(blow)
    amounts.heal(blow)


def full_heal(blow: Blow) -> None:
    if blow.has_one_target:
        blow.dice.under(0, blow.move.power // 8, Draw.DAMAGE)  # rolled, and never used
        amounts.heal_fully(blow)
    else:
        heal(blow)


def heal_and_cure(blow: Blow) -> None:
    """GAME-BUG: the target's magic defence is taken off the healing."""
    spell_base(blow, blow.target.stats.magic_defence)
    amounts.heal(blow)
    cure(blow, blow.move.cures)


def cure_status(blow: Blow) -> None:
    if requires(blow, not blow.actor.status & Status.CONFUSION):
        cure(blow, blow.move.cures)


def item_heal(blow: Blow) -> None:
    _dose(blow)
    amounts.heal(blow)


def item_mp(blow: Blow) -> None:
    _dose(blow)
    blow.hit.mp_healing = blow.attack * blow.multiplier & 0xFFFF


def restore(blow: Blow) -> None:
    if blow.move.options & Option.FULL_HP:
        amounts.heal_fully(blow)
    if blow.move.options & Option.FULL_MP:
        _fill_mp(blow)


def white_wind(blow: Blow) -> None:
    blow.hit.healing = blow.action.starting_hp


def sacrifice_heal(blow: Blow) -> None:
    amounts.heal_fully(blow)
    _fill_mp(blow)
    blow.actor.status |= blow.move.status


def full_heal_status(blow: Blow) -> None:
    if magic_lands(blow):
        amounts.heal_fully(blow)
        requires(blow, inflict(blow, blow.move.status, 0))


def revive(blow: Blow) -> None:
    if blow.target.is_undead:
        kill_unless_heavy(blow)
    elif requires(blow, blow.target.status & Status.DEAD != 0):
        _raises(blow)
        if blow.move.options & Option.FULL_MP:
            _fill_mp(blow)


def revive_or_zombie(blow: Blow) -> None:
    fallen = requires(blow, not blow.field.is_in_play(blow.target.slot))
    if fallen and _raises(blow) and blow.dice.chance(blow.move.hit, Draw.STATUS):
        requires(blow, inflict(blow, Status.ZOMBIE, 0))


def revive_as_zombie(blow: Blow) -> None:
    if magic_lands(blow) and _raises(blow):
        requires(blow, inflict(blow, Status.ZOMBIE, 0))


def _dose(blow: Blow) -> None:
    modifiers.base(blow, blow.move.power, blow.move.multiplier, 0)
    if blow.actor.can(Trait.PHARMACOLOGY):
        modifiers.scale_multiplier(blow, 4, Stage.PHARMACOLOGY)


def _fill_mp(blow: Blow) -> None:
    blow.target.mp = blow.target.stats.max_mp


def _raises(blow: Blow) -> bool:
    target = blow.target
    if blow.field.withdrawn >> target.slot & 1 or target.status & Status.ZOMBIE:
        blow.miss()
        return False
    target.status &= ~Status.DEAD
    target.gain_hp(amounts.share(blow, target.stats.max_hp, blow.move.sixteenths))
    if not target.is_vacant:
        blow.field.in_play |= 1 << target.slot
    return True


FORMULAS: Final[dict[str, Callable[[Blow], None]]] = {
    "heal": heal,
    "full_heal": full_heal,
    "heal_and_cure": heal_and_cure,
    "cure_status": cure_status,
    "item_heal": item_heal,
    "item_mp": item_mp,
    "restore": restore,
    "white_wind": white_wind,
    "sacrifice_heal": sacrifice_heal,
    "full_heal_status": full_heal_status,
    "revive": revive,
    "revive_or_zombie": revive_or_zombie,
    "revive_as_zombie": revive_as_zombie,
}
