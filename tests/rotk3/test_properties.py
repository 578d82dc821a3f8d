"""What holds of every attempt to recruit."""

import io

from hypothesis import given, settings
from hypothesis import strategies as st

import ransu
from ransu.rotk3.data import items, officers

IDS = [officer.id for officer in officers()]


@given(
    st.lists(st.sampled_from(IDS), min_size=6, max_size=6, unique=True),
    st.none() | st.integers(0, 100),
    st.booleans(),
    st.sampled_from(["none", "none", "own", "other"]),
    st.lists(st.sampled_from([item.id for item in items()]), max_size=2),
    st.sampled_from(["beginner", "advanced"]),
)
@settings(max_examples=60)
def test_recruit_and_rank_agree(people, loyalty, kin, agent, held, difficulty):
    target, lord, ruler, *envoys = people
    abroad = {} if loyalty is None else {"lord": lord, "loyalty": loyalty, "kin": kin}
    figures = {"agent": agent, **abroad}
    force = {"ruler": ruler, "envoy": envoys, "items": held, "difficulty": difficulty}
    recruit = ransu.ask("rotk3 recruit", target, **force, **figures)
    rows = (["name", *figures], [target, *figures.values()])
    roster = io.StringIO("\n".join(",".join(map(str, row)) for row in rows))
    [ranked] = ransu.ask("rotk3 rank", roster=roster, **force).officers
    assert ranked.percent_range == recruit.percent_range
    for least, most in (approach.percent_range for approach in recruit.approaches):
        assert 0 <= least <= most <= 100
    falling = [each["percent_range"] for each in recruit.data()["by_loyalty"].values()]
    assert falling == sorted(falling, reverse=True)
