"""What holds of every fight."""

import math

import pytest
from hypothesis import Phase, given, settings
from hypothesis import strategies as st

from ransu.dq1 import flow, notation, sampler, tables
from ransu.dq1.bestiary import monsters
from ransu.dq1.growth import LEVELS
from ransu.dq1.policy import ASLEEP, AWAKE, JUST_ASLEEP, NO_LIMIT, Line, Policy, Span
from ransu.dq1.questions import sheets
from ransu.dq1.questions.assumptions import RULES, assumptions
from ransu.dq1.questions.odds import OddsRequest
from ransu.dq1.state import Ending
from ransu.i18n import speaking
from ransu.job import Job

MOVES = {move.id: move for move in tables.moves()}
TRIALS = 10_000


@pytest.mark.parametrize("monster", [species.id for species in monsters()])
def test_every_level_has_odds_that_sum_to_one(monster):
    for level in LEVELS:
        request = OddsRequest(
            monster=(monster,), level=level, weapon="roto_sword", armour="chain_mail"
        )
        scenario = request.scenario()
        outcome = flow.odds(scenario.battle, scenario.policy)
        # `total` is the chance that was collected, before it is shared out as odds.
        assert outcome.endings.total + outcome.error == pytest.approx(1, abs=1e-12)
        assert outcome.hp_left.total == pytest.approx(outcome.endings.total, abs=1e-12)
        assert outcome.error < flow.EXACT
        [fight] = sheets.fight_sheets(scenario)
        assert sum(action.chance.p for action in fight.actions) == pytest.approx(1)
        assert all(str(assumption.about) for assumption in assumptions(scenario))


def spans(most):
    ends = st.tuples(st.integers(0, most), st.integers(0, most) | st.just(NO_LIMIT))
    return st.just(Span()) | ends.map(lambda pair: Span(*sorted(pair)))


def policies(most, **when):
    line = st.builds(
        Line,
        st.sampled_from(list(MOVES.values())),
        hp=spans(most),
        mp=spans(most // 4),
        monster_asleep=st.sampled_from([None, None, AWAKE, ASLEEP, JUST_ASLEEP]),
        monster_sealed=st.sampled_from([None, None, True, False]),
        **when,
    )
    lines = st.lists(line.filter(lambda line: not line.is_catch_all), max_size=4).map(tuple)
    return st.builds(Policy, lines, st.sampled_from([MOVES["attack"], MOVES["flee"]]))


def written(policy, language="en"):
    with speaking(language):
        return ";".join(map(str, notation.write(policy)))


@given(
    st.sampled_from([(None, None), (3, None), (1, 4), (8, 8)]).flatmap(
        lambda turn: policies(
            999,
            fight=st.none() | st.integers(1, 10),
            round=st.just(turn[0]),
            of=st.just(turn[1]),
            dealt=spans(999),
        )
    ),
    st.sampled_from(["en", "ja"]),
)
def test_the_notation_reads_back(policy, language):
    in_full = Policy(tuple(line.in_full() for line in policy.lines), policy.otherwise)
    assert notation.read(written(policy, language), MOVES) == in_full


@given(
    st.lists(st.sampled_from([m.id for m in monsters() if not m.boss]), min_size=1, max_size=2),
    policies(40),
    st.lists(st.sampled_from(sorted(RULES)), max_size=3),
    st.randoms(use_true_random=False),
)
@settings(max_examples=120, phases=[Phase.generate])
def test_sampling_agrees_with_the_exact_odds_of_any_rules(opponents, policy, changed, dice):
    # Figures that keep both sides in the fight, whichever the monster.
    figures = {"hp": dice.randint(20, 40), "attack": dice.randint(25, 45), "defence": 20}
    scenario = OddsRequest(
        monster=tuple(opponents),
        plan=written(policy),
        set={key: str(n) for key, n in figures.items()} | {r: RULES[r][1] for r in changed},
        level=19,
        hp=dice.randint(20, 45),
        mp=dice.randint(0, 9),
        attack=dice.randint(20, 45),
        defence=20,
        agility=dice.randint(5, 60),
        herbs=1,
        torches=1,
    ).scenario()
    exact = flow.odds(scenario.battle, scenario.policy)
    sampled = sampler.sample(scenario.battle, scenario.policy, TRIALS, 1, Job())
    assert exact.endings.total + exact.error == pytest.approx(1, abs=1e-12)
    for ending in Ending:
        p = exact.endings[ending].p
        margin = 4.5 * math.sqrt(p * (1 - p) / TRIALS) + 2 / TRIALS
        assert sampled.endings[ending].p == pytest.approx(p, abs=margin)
    assert sampled.rounds.mean() == pytest.approx(exact.mean_rounds, rel=0.05)
