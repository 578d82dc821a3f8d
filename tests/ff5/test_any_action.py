"""Exact odds against states run one by one, for seeded random actions. RANSU_ACTIONS sets how many.

Uncompiled, all 65,536 states take too long, so a scattered few hundred stand in for them.
"""

import os
from collections import Counter
from contextlib import suppress
from itertools import islice
from random import Random

import pytest

from ransu import InputError
from ransu.ff5 import is_compiled
from ransu.ff5.calculator.kill_odds import kill_chances
from ransu.ff5.calculator.merging import merge
from ransu.ff5.data.records import EVERY_SPELL, Save
from ransu.ff5.engine.actions.perform import prepare
from ransu.ff5.engine.rng import STATES, TableDice
from ransu.ff5.engine.splitting import branches
from ransu.ff5.notation import names
from ransu.ff5.notation.choices import choices_on
from ransu.ff5.questions.damage import DamageRequest

ACTIONS = int(os.environ.get("RANSU_ACTIONS", "8"))
MENU = [command.id for command in names.commands()]
COMMANDS = [choice.name.en for choice in choices_on(MENU, Save())]
SPELLS = [choice.name.en for choice in choices_on(MENU, Save(known_spells=EVERY_SPELL))]


def any_exchange(seed):
    rng = Random(seed)

    def any_of(index):
        return str(rng.choice(list(index)).id)

    while True:
        by_monster = {"attacker": any_of(names.monsters()), "command": any_of(names.attacks())}
        command = rng.choice(rng.choice([COMMANDS, SPELLS, ["Fight", "Rapid Fire", "Meteor"]]))
        by_member = {"target": any_of(names.monsters()), "command": command}
        request = DamageRequest(
            **rng.choice([by_monster, by_member, by_member]),
            level=rng.randint(1, 99),
            weapon=any_of(names.weapons()),
            left=rng.choice([None, any_of(names.gear())]),
            targets=rng.choice([1, 1, 3]),
            target_statuses=rng.choice([(), (any_of(names.statuses()),)]),
            background=rng.randrange(64),
            unchecked=True,
        )
        with suppress(InputError):
            return request.scene().exchange


def result(action):
    return tuple(hit.seen() for hit in action.hits), action.field.key()


@pytest.mark.parametrize("seed", range(5 * ACTIONS))
def test_splitting_and_merging_agree_with_states_run_one_by_one(seed):
    exchange = any_exchange(seed)
    states = [*range(seed % 997, STATES, 997), *range(seed * 31, seed * 31 + 100)]
    states = sorted(set(states))
    singly = Counter(result(exchange.play(TableDice(state))) for state in states)
    split, merged = Counter(), Counter()
    for action, branch in branches(exchange.play, states):
        split[result(action)] += branch.count

    def prepared(dice):
        return prepare(exchange.field.copy(), exchange.user, exchange.order, dice)

    for state, count in merge(prepared, states).items():
        merged[result(exchange.play(TableDice(state)))] += count
    assert split == merged == singly


@pytest.mark.skipif(not is_compiled(), reason="takes a minute uncompiled")
@pytest.mark.parametrize("seed", range(ACTIONS))
def test_the_odds_count_every_state_once(seed):
    exchange = any_exchange(seed)
    actions = (exchange.play(TableDice(state)) for state in range(STATES))
    singly = Counter(
        sum(max(hit.damage, 0) for hit in action.hits if hit.target == exchange.target)
        for action in actions
    )
    assert exchange.odds.map(lambda upshot: upshot.damage).weights == singly
    assert sum(p for _upshot, p in exchange.odds) == pytest.approx(1)
    kills = [chance.p for chance in islice(kill_chances(exchange), 5)]
    assert kills == pytest.approx(sorted(kills))
    assert 0 <= kills[0] <= kills[-1] <= 1
