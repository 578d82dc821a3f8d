"""Fuzzing is too slow for CI, but its targets must not rot."""

import pytest
from targets import all_targets

TARGETS = all_targets()


@pytest.mark.parametrize("name", TARGETS)
def test_a_fuzz_target_accepts_its_seeds(name):
    assert TARGETS[name].seeds
    for seed in TARGETS[name].seeds:
        TARGETS[name].parse(seed)
