"""One request, asked again with each weapon, spell or command."""

from collections.abc import Iterator
from dataclasses import dataclass, replace
from typing import TypeVar

from ransu.catalogue.spelling import fold
from ransu.chance import Probability
from ransu.errors import InputError, blaming
from ransu.ff5.calculator.tally import ResultFlag
from ransu.ff5.data.cells import rows
from ransu.ff5.data.constants import Aim, Attack, CommandId, Item
from ransu.ff5.notation import names
from ransu.ff5.notation.choices import spells
from ransu.ff5.questions.amounts import amounts_of
from ransu.ff5.questions.matchup import Duel, Matchup
from ransu.i18n import Name, Text, Wording
from ransu.job import Job

_ = Wording("ff5_calculator")

M = TypeVar("M", bound=Matchup)

MOST_COMPARED = 40

_GROUPS = {
    "weapons": ("weapons", "weapon", "武器"),
    "spells": ("spells", "spell", "magic", "魔法"),
    "commands": ("commands", "command", "コマンド"),
}


@dataclass(frozen=True)
class RankedChoice:
    """`added` are the abilities that had to be put in free slots.

    `hp_taken` is the mean HP that the target loses, which counts instant death and not overkill.
    """

    name: Text
    hp_taken: float
    mean: float
    low: int
    high: int
    hit: Probability
    kill: Probability
    added: tuple[Name, ...]


def ranking(matchup: M, compared: tuple[str, ...], job: Job) -> list[tuple[RankedChoice, M, Duel]]:
    """By HP taken, then by mean damage. Of a whole group, only those that do harm."""
    group = next((key for key, words in _GROUPS.items() if _is(compared, words)), None)
    with blaming("compare"):
        trials = list(_group(matchup, group) if group else _named(matchup, compared))
        staged = _allowed(trials) if group else [(*each, each[1].scene()) for each in trials]
    found: list[tuple[RankedChoice, M, Duel]] = []
    for name, trial, scene in staged:
        job.progress(len(found), len(staged))
        if job.stopped and found:
            break
        found.append((_ranked(name or scene.choice.name, trial, scene), trial, scene))
    harmful = [entry for entry in found if not group or entry[0].hp_taken > 0]
    return sorted(harmful or found[:1], key=lambda entry: (-entry[0].hp_taken, -entry[0].mean))


def _allowed(trials: list[tuple[Text | None, M]]) -> list[tuple[Text | None, M, Duel]]:
    """Those of a group that the character can aim at an enemy."""
    staged, refusals = [], []
    for name, trial in trials:
        try:
            staged.append((name, trial, trial.scene()))
        except InputError as refusal:
            refusals.append(refusal)
    if not staged:
        raise refusals[0]
    hostile = [e for e in staged if e[2].choice.aim & (Aim.ENEMY | Aim.ROULETTE) == Aim.ENEMY]
    if not hostile:
        raise InputError(_("None that this character can use is aimed at an enemy."))
    return hostile


def _is(compared: tuple[str, ...], words: tuple[str, ...]) -> bool:
    return len(compared) == 1 and fold(compared[0]) in map(fold, words)


def _group(matchup: M, group: str) -> Iterator[tuple[Text | None, M]]:
    if matchup.attacker:
        raise InputError(_("For a monster, name the attacks to compare."))
    if group == "weapons":
        yield from (_armed(matchup, weapon.id) for weapon in names.weapons())
        return
    if group == "spells":
        choices = [spell.name for spell in spells()]
    else:
        choices = [c.name for c in names.commands() if CommandId.FIGHT <= c.id < CommandId.MAGIC]
        choices.append(names.attacks()[Attack.SWORD_DANCE].name)
    yield from ((None, replace(matchup, command=choice.en)) for choice in choices)


def _named(matchup: M, compared: tuple[str, ...]) -> Iterator[tuple[Text | None, M]]:
    if len(compared) > MOST_COMPARED:
        raise InputError(_("Name at most {n}.", n=MOST_COMPARED))
    for name in compared:
        held = [w for w in names.weapons().matches(name) if _can_be_held(w.id)]
        yield _armed(matchup, held[0].id) if held else (None, replace(matchup, command=name))


def _can_be_held(weapon: int) -> bool:
    return weapon == Item.UNARMED or bool(rows("weapons")[weapon]["kind"])


def _armed(matchup: M, weapon: int) -> tuple[Text, M]:
    if matchup.attacker:
        raise InputError(_("A monster holds no weapon."))
    name = names.weapons()[weapon].name
    return name, replace(matchup, weapon=name.en)


def _ranked(name: Text, trial: Matchup, scene: Duel) -> RankedChoice:
    exchange = scene.exchange
    damage = amounts_of(exchange, "damage")
    added = scene.member.abilities[len(trial.abilities) :] if scene.member else ()
    return RankedChoice(
        name,
        exchange.odds.map(lambda upshot: exchange.victim.hp - upshot.hp).mean(),
        damage.mean,
        damage.low,
        damage.high,
        exchange.chance_of(ResultFlag.LANDED),
        exchange.odds.chance(lambda upshot: not upshot.hp),
        tuple(names.abilities().find(ability).name for ability in added),
    )
