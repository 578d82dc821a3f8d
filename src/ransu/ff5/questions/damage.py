"""What can this attack deal, how likely is each value, and why?"""

from collections.abc import Iterator
from dataclasses import dataclass, replace
from itertools import islice
from typing import Annotated, ClassVar

from ransu.catalogue.structure import Between
from ransu.chance import Distribution, Probability
from ransu.errors import InputError
from ransu.ff5.calculator.action_odds import ActionOdds
from ransu.ff5.calculator.kill_odds import kill_chances
from ransu.ff5.calculator.tally import ActionResult, ResultFlag
from ransu.ff5.data.constants import Status, Statuses, words_of
from ransu.ff5.engine.battle.clock import regenerate
from ransu.ff5.notation.gba import Version
from ransu.ff5.questions.amounts import Amounts, amounts_of
from ransu.ff5.questions.caveats import EVEN_STATES, FRONT_ROW, scene_caveats, unconfirmed_gear
from ransu.ff5.questions.combatants import Combatant, combatant_of
from ransu.ff5.questions.compare import RankedChoice, ranking
from ransu.ff5.questions.matchup import Duel, Matchup
from ransu.ff5.questions.workings import BlowWorking, blows_of
from ransu.forms.answer import Answer, Assumption, Method
from ransu.forms.request import option
from ransu.i18n import Text, Wording, listed
from ransu.job import Job

_ = Wording("ff5_calculator")

MOST_ACTIONS = 99

_SURE_ENOUGH = 0.99
_WORD = 65_536
_OF_CHARACTER = (
    *("job", "level", "weapon", "left", "gear", "abilities", "character"),
    *("row", "statuses", "spellblade", "mastered", "set", "caught"),
)
_UNLISTED = Statuses.FALLEN | Status.NEAR_DEATH
_WARNINGS = {
    word: mark
    for word, mark in words_of(ResultFlag).items()
    if mark not in (ResultFlag.LANDED, ResultFlag.BY_HP)
}


@dataclass(frozen=True, kw_only=True)
class DamageOdds(Answer):
    """With a `ranking`, the rest is for its first entry. `kill_within` is by number of actions."""

    version: Version
    command: Text
    attacker: Combatant
    target: Combatant
    targets: int
    hit: Probability
    damage: Amounts
    healing: Amounts | None
    mp_damage: Amounts | None
    hp_left: Distribution[int] | None
    statuses: dict[str, Probability]
    warnings: dict[str, Probability]
    blows: tuple[BlowWorking, ...]
    actions: int | None
    kill_within: dict[int, Probability]
    ranking: tuple[RankedChoice, ...] = ()


@dataclass(frozen=True, kw_only=True)
class DamageRequest(Matchup):
    title = _("Damage")
    summary = _("An attack's exact damage odds, its workings, and the actions that a kill takes.")
    example: ClassVar = {
        "job": "Knight",
        "level": 40,
        "weapon": "Excalibur",
        "abilities": ["Two-Handed"],
        "target": "Crystal Dragon",
    }

    actions: Annotated[int, Between(1, MOST_ACTIONS)] | None = option(
        _("Kill within"), _("A number of actions."), default=None
    )
    compare: tuple[str, ...] = option(
        _("Compare"), _("weapons, spells or commands, or a list of names."), default=()
    )

    def answer(self, job: Job) -> DamageOdds:
        if not self.compare:
            return self._odds(_aimed_at_target(self.scene()))
        ranked = ranking(self, self.compare, job)
        _best, trial, scene = ranked[0]
        best = trial._odds(scene)
        builds = (each.member.build() for _entry, _trial, each in ranked if each.member)
        assumed = [each for each in best.assumptions if each.key != "equipping"]
        return replace(
            best,
            ranking=tuple(entry for entry, _trial, _scene in ranked),
            method=Method(complete=not job.stopped),
            assumptions=(*assumed, *unconfirmed_gear(builds)),
        )

    def _odds(self, scene: Duel) -> DamageOdds:
        exchange = scene.exchange
        odds, victim = exchange.odds, exchange.victim
        unplaced = self._unplaced(exchange)
        blows = blows_of(exchange, [slot for slot, _flag in unplaced])
        kills = self._kills(exchange)
        assumptions = [EVEN_STATES, *scene_caveats(self, scene)]
        if any(blow.back_row for blow in blows):
            assumptions += [replace(FRONT_ROW, replace=flag) for _slot, flag in unplaced]
        if len(kills) > 1:
            about = _("Each further action finds nothing changed but the target's HP.")
            assumptions.append(Assumption("repeats", "rule", about))
        return DamageOdds(
            version=self.version,
            command=scene.choice.name,
            attacker=combatant_of(exchange.field.units[exchange.user], scene.member),
            target=combatant_of(victim, scene.member),
            targets=scene.targets,
            hit=exchange.chance_of(ResultFlag.LANDED),
            damage=amounts_of(exchange, "damage"),
            healing=_if_any(amounts_of(exchange, "healing")),
            mp_damage=_if_any(amounts_of(exchange, "mp_damage")),
            hp_left=odds.map(lambda upshot: upshot.hp) if _is_unshown(exchange) else None,
            statuses=dict(_statuses(odds, victim.status)),
            warnings={w: p for w, mark in _WARNINGS.items() if (p := exchange.chance_of(mark)).p},
            blows=blows,
            actions=self.actions,
            kill_within=kills,
            assumptions=tuple(assumptions),
            notes=tuple(self._notes(scene)),
        )

    def _notes(self, scene: Duel) -> Iterator[Text]:
        idle = [f"--{name}" for name in self.given() if name in _OF_CHARACTER and not scene.member]
        idle += (f"--figures {name}" for name in self.gba_figures().unused(scene.choice))
        if idle:
            yield _("These have no part in this action: {flags}.", flags=listed(idle))
        if self.version == "gba":
            yield from _fatal_regen(scene.exchange)

    def _unplaced(self, exchange: ActionOdds) -> list[tuple[int, str]]:
        sides = (
            (self.target and not self.target_row, exchange.target, "--target-row back"),
            (self.attacker and not self.attacker_row, exchange.user, "--attacker-row back"),
        )
        return [(slot, flag) for assumed, slot, flag in sides if assumed]

    def _kills(self, exchange: ActionOdds) -> dict[int, Probability]:
        if all(upshot.hp >= exchange.victim.hp for upshot in exchange.odds.weights):
            return {}
        kills = {}
        for n, chance in enumerate(islice(kill_chances(exchange), self.actions or MOST_ACTIONS), 1):
            kills[n] = chance
            if not self.actions and chance.p >= _SURE_ENOUGH:
                break
        return kills


def _aimed_at_target(scene: Duel) -> Duel:
    exchange = scene.exchange
    aimed = (exchange.order.targets | exchange.order.second_targets) >> exchange.target & 1
    if not aimed and not exchange.chance_of(ResultFlag.LANDED).p:
        message = _("{command} cannot be aimed at the other side.", command=scene.choice.name)
        raise InputError(message, "command")
    return scene


def _if_any(amounts: Amounts) -> Amounts | None:
    return amounts if amounts.high else None


def _is_unshown(exchange: ActionOdds) -> bool:
    """Whether HP can change with no number on screen, as by an Elixir or Maelstrom."""
    return any(
        upshot.hp not in (0, exchange.victim.hp) and not upshot.damage and not upshot.healing
        for upshot in exchange.odds.weights
    )


def _statuses(odds: Distribution[ActionResult], before: int) -> Iterator[tuple[str, Probability]]:
    gained = odds.map(lambda upshot: upshot.status & ~before & ~_UNLISTED)
    for word, status in words_of(Status).items():
        if any(statuses & status for statuses in gained.weights):
            yield word, gained.map(status.__and__)[status]


def _fatal_regen(exchange: ActionOdds) -> Iterator[Text]:
    victim = exchange.victim
    fatal = _WORD - regenerate(victim.copy())
    statuses = (upshot.status | victim.stats.permanent for upshot in exchange.odds.weights)
    if fatal <= victim.stats.max_hp and any(status & Status.REGEN for status in statuses):
        yield _(
            "On the GBA, Regen kills this target if it heals at exactly {hp:,} HP: "
            "the sum wraps to 0.",
            hp=fatal,
        )
