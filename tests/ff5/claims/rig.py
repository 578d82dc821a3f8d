"""Stages one action, to check the findings of the 2006-07 field notes as the code has them."""

from collections import Counter
from dataclasses import dataclass

from ransu.ff5.data.records import Save, Stats
from ransu.ff5.data.tables import rulebook
from ransu.ff5.engine.actions.field import lay_out
from ransu.ff5.engine.actions.perform import perform
from ransu.ff5.engine.rng import STATES, RecordingDice, state_of
from ransu.ff5.engine.splitting import branches
from ransu.ff5.notation.character import Character
from ransu.ff5.notation.choices import read_choice, read_monster_choice
from ransu.ff5.notation.gba import gba_choice
from ransu.ff5.notation.overrides import Overrides

FOE = 1 << 4
MINDFLAYER, CRYSTAL_DRAGON, MAGIC_POT, SIREN = 209, 213, 11, 260
HITS = ["hit", "evade", "damage"]
SAMPLE = range(0, STATES, 331)


def hero(*gear, level=20, abilities=(), statuses=(), blade=None, row="front", **overrides):
    figures = Overrides(**{"strength": 30, "agility": 32, "magic": 32, "max_mp": 999} | overrides)
    return Character(
        level=level,
        gear=gear,
        abilities=abilities,
        statuses=statuses,
        spellblade=blade,
        row=row,
        set=figures,
        unchecked=True,
    ).stats()


def strong(*gear, **overrides):
    """With a multiplier of 11 for a sword."""
    return hero(*gear, level=32, strength=36, **overrides)


def dummy(**figures):
    return Stats(**{"id": 0, "level": 20, "max_hp": 60_000, "max_mp": 9999} | figures)


@dataclass
class Run:
    """One way that an action can go, and the number of states that lead to it."""

    action: object
    rolls: list
    count: int

    @property
    def hits(self):
        return [hit for hit in self.action.hits if hit.formula not in ("nothing", "no_effect")]

    @property
    def hit(self):
        return self.hits[0]

    @property
    def labels(self):
        return [roll.label for roll in self.rolls]

    def unit(self, slot=4):
        return self.action.field.units[slot]


def act(user, command="Fight", foe=None, *, slot=0, at=FOE, second=FOE, states=None, **more):
    """Each way it can go. `more` may hold `others`, `rules`, `prepare` and a save's fields."""
    foe_slot = 4 if slot == 0 else 0
    units = {slot: user, foe_slot: foe or dummy()} | more.pop("others", {})
    rules, prepare = more.pop("rules", rulebook()), more.pop("prepare", None)
    field = lay_out(rules, units, save=Save(**more))
    if prepare:
        prepare(field)
    if slot:
        order = read_monster_choice(command, user.id).order(1 if at == FOE else at)
    else:
        order = (gba_choice(command) or read_choice(command)).order(at, second)

    def rule(dice):
        action = perform(field.copy(), slot, order, dice, trace=True)
        if action.continues:
            return perform(action.field, slot, action.actor.order, dice, trace=True)
        return action

    runs = []
    for action, branch in branches(rule, states):
        rule(dice := RecordingDice(branch.before()[0]))
        runs.append(Run(action, dice.rolls, branch.count))
    return runs


def bitten(victim, command="Fight", by=None, **more):
    return act(by or dummy(attack=128, multiplier=1), command, victim, slot=4, **more)


def landed(runs):
    return [run for run in runs if run.hit.landed]


def of_256(runs, event=lambda run: run.hit.landed):
    return sum(run.count for run in runs if event(run)) / 256


def odds(runs, result):
    counts = Counter()
    for run in runs:
        counts[result(run)] += run.count / 256
    return counts


def values(runs, name="damage"):
    return sorted({getattr(run.hit, name) for run in landed(runs)})


def ends(runs, name="damage"):
    found = values(runs, name)
    return found[0], found[-1]


def draws(runs):
    return {len(run.rolls) for run in runs}


def after(earlier):
    """Has the last order be `earlier`, for Mimic."""

    def prepare(field):
        field.last_order = earlier

    return {"command": "Mimic", "prepare": prepare}


def notes_state(first, second):
    """The notes write the index that is read next first."""
    return state_of(second, first)
