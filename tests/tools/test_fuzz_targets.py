"""The fuzzer runs outside CI, so this keeps its targets in working order."""

import random

import pytest

from tests.tools.fuzz_targets import TARGETS
from tests.tools.fuzz_targets.values import mutated, packed


@pytest.mark.parametrize("name", TARGETS)
def test_a_target_takes_its_seeds_and_a_change_to_each(name):
    rng = random.Random(name)
    with TARGETS[name]() as target:
        seeds = [packed(seed) for seed in target.seeds()]
        for seed in rng.sample(seeds, min(len(seeds), 8)):
            assert target.attempt(seed)
            target.attempt(mutated(seed, rng, lambda raw: raw[:-1]))
