from collections import Counter
from dataclasses import replace

import pytest
from hypothesis import given
from hypothesis import strategies as st

from ransu.ff5.data.constants import CommandId
from ransu.ff5.data.party import Build
from ransu.ff5.data.tables import monster, rulebook
from ransu.ff5.engine.actions.field import lay_out
from ransu.ff5.engine.actions.order import Order
from ransu.ff5.engine.actions.perform import perform
from ransu.ff5.engine.rng import STATES, RecordingDice, TableDice, indices_of, state_of
from ransu.ff5.engine.splitting import branches

states = st.integers(0, STATES - 1)


def ninja_acts(command):
    ninja = Build(character=0, job=4, level=40, right=6, left=109).stats()
    field = lay_out(rulebook(), {0: ninja, 4: replace(monster(209), evade=30), 6: monster(0)})

    def rule(dice):
        action = perform(field.copy(), 0, Order(command, 1 << 4), dice)
        return tuple(hit.seen() for hit in action.hits)

    return rule


def one_by_one(rule, starts):
    results = {}
    for start in starts:
        dice = TableDice(start)
        results[start] = (rule(dice), dice.state, dice.draws)
    return results


def all_at_once(rule, starts):
    return {
        before: (result, after, branch.draws)
        for result, branch in branches(rule, starts)
        for before, after in zip(branch.before(), branch.after(), strict=True)
    }


def test_splitting_agrees_with_every_state_run_singly():
    def rule(dice):
        return (
            dice.chance(40, "a") and dice.roll(3, 9, "b"),
            dice.roll(0, 0, "empty"),
            dice.pick(0, 3, 0b0110, "c"),
            dice.choose([1, 1, 2], "d"),
        )

    assert all_at_once(rule, None) == one_by_one(rule, range(STATES))


@pytest.mark.parametrize("command", [CommandId.FIGHT, CommandId.MUG, CommandId.RAPID_FIRE])
def test_splitting_agrees_on_an_action_from_scattered_candidates(command):
    starts = [*range(0, STATES, 211), *range(5000, 5300)]
    assert all_at_once(ninja_acts(command), starts) == one_by_one(ninja_acts(command), starts)


def test_a_steal_is_three_runs_and_has_the_known_odds():
    field = lay_out(rulebook(), {0: Build(0, 2, 30).stats(), 4: monster(213)})
    odds = Counter()
    runs = list(branches(lambda dice: perform(field.copy(), 0, Order(CommandId.STEAL, 16), dice)))
    for action, branch in runs:
        odds[action.hits[0].stolen] += branch.count // 256
    assert len(runs) == 3
    assert sorted(odds.values()) == [8, 112, 136]


@given(states, st.integers(0, 1), st.integers(0, 1200))
def test_skipping_ticks_equals_drawing_them(state, selector, ticks):
    skipped, drawn = TableDice(state, selector), RecordingDice(state, selector)
    skipped.skip(ticks)
    drawn.skip(ticks)
    assert (skipped.registers(), skipped.draws) == (drawn.registers(), len(drawn.rolls))


@given(states)
def test_the_selector_only_swaps_the_indices(state):
    index0, index1 = indices_of(state)
    assert state_of(index0, index1) == state_of(index1, index0, 1) == state


def test_pruning_drops_only_the_branches_that_share_the_first_draws():
    def rule(dice):
        return dice.roll(0, 3, "first"), dice.roll(0, 3, "second")

    seen = Counter()
    for rolls, branch in branches(rule):
        seen[rolls[0]] += 1
        if rolls[0] != 2:
            branch.prune(1)
    assert seen == {0: 1, 1: 1, 2: 4, 3: 1}
