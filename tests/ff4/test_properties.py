"""What holds of every formation."""

import pytest

from ransu import ff4
from ransu.ff4.data import RELEASES, formations


@pytest.mark.parametrize("release", RELEASES)
def test_every_formations_odds_sum_to_one(release):
    # One frame value in place of sixty keeps 512 formations quick.
    for formation in formations():
        answer = ff4.Formation(formation.id, release=release)._drops(None, frames=1)
        for odds in (answer, *answer.items):
            assert odds.exactly.total == 256
            assert odds.independent.exactly.total == pytest.approx(1)
            assert odds.at_least_one.count == 256 - odds.exactly[0].count
        each = sum(odds.exactly.mean() for odds in answer.items)
        assert each == pytest.approx(answer.exactly.mean())
