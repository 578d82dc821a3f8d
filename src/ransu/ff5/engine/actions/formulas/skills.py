"""What a character does to a monster besides hurting it: steal, flirt, control, catch, scan."""

from collections.abc import Callable
from typing import Final

from ransu.ff5.data.constants import NONE, FormationTrait, Option, Stance, Status, Statuses, Trait
from ransu.ff5.engine.actions.accuracy import levelled_hit, requires, wins_rolls
from ransu.ff5.engine.actions.action import Blow
from ransu.ff5.engine.actions.order import cancelled
from ransu.ff5.engine.draws import Draw


def steal(blow: Blow) -> None:
    target, save = blow.target, blow.field.save
    common, rare = target.stats.common_steal, target.stats.rare_steal
    # GAME-BUG: an ally is not found to have nothing until after the hit rolls.
    carries = common != NONE or rare != NONE or not target.is_monster
    if not requires(blow, target.stolen == NONE and carries):
        return
    if not wins_rolls(blow, blow.move.hit * (2 if blow.actor.can(Trait.BETTER_STEAL) else 1), 0):
        return
    if not requires(blow, target.is_monster):
        return
    item = rare if blow.dice.under(10, 255, Draw.STEAL) else common
    if requires(blow, item != NONE and save.place_for(item) != NONE):
        target.stolen = blow.hit.stolen = item
        blow.field.stock_up(item, 1)


def flirt(blow: Blow) -> None:
    target = blow.target
    hit = levelled_hit(blow) * (2 if blow.actor.can(Trait.BETTER_DANCE) else 1)
    if wins_rolls(blow, hit, target.stats.magic_evade) and requires(blow, not target.is_heavy):
        target.stance |= Stance.FLIRTED


def control(blow: Blow) -> None:
    target = blow.target
    wilful = target.status & (Statuses.FRENZIED | Status.CONTROLLED) != 0
    if not requires(blow, not wilful and not target.can(Trait.RESISTS_CONTROL)):
        return
    percent = 75 if blow.actor.can(Trait.BETTER_CONTROL) else 40
    if requires(blow, blow.dice.chance(percent, Draw.HIT)):
        target.status |= Status.CONTROLLED
        target.order = cancelled(target.order)
        target.told = NONE
        blow.actor.controls = target.slot


def catch(blow: Blow) -> None:
    target = blow.target
    weak = target.status & Status.NEAR_DEATH != 0 or (
        blow.actor.can(Trait.BETTER_CATCH) and target.hp <= target.stats.max_hp // 2
    )
    if requires(blow, weak and target.is_monster and not target.can(Trait.RESISTS_CATCH)):
        blow.actor.alter(caught=target.stats.id)
        target.status |= Status.DEAD
        blow.field.withdrawn |= 1 << target.slot


def scan(blow: Blow) -> None:
    if blow.move.options & Option.NOT_ON_BOSSES:
        requires(blow, not blow.field.is_a(FormationTrait.BOSS))


FORMULAS: Final[dict[str, Callable[[Blow], None]]] = {
    "steal": steal,
    "flirt": flirt,
    "control": control,
    "catch": catch,
    "scan": scan,
}
