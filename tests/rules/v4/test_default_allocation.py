"""Default play's allocation, against trying every one."""

from itertools import product
from math import prod
from random import Random

import pytest

from afteraction.players.v4.allocation import most_harmful
from afteraction.rules.shared.allocation import faults
from afteraction.rules.v4.allocate import all_alike


def losses(harms, allocation):
    total = 0
    for team in set(allocation):
        total += 1 - prod(1 - harm[team] / 72 for harm, hit in zip(harms, allocation, strict=True) if hit == team)
    return total


def is_legal(harms, allocation, evenly):
    reach = [list(harm) for harm in harms]
    in_reach = all(team in teams for team, teams in zip(allocation, reach, strict=True))
    return in_reach and not (evenly and faults(reach, allocation, all_alike(set().union(*reach))))


def random_harms(rng, hits, teams):
    figures = rng.choice([[24], [0, 6, 24, 72], range(73)])
    harms = []
    for _ in range(hits):
        in_reach = rng.sample(teams, rng.randint(1, 3))
        harms.append({team: rng.choice(figures) for team in in_reach})
    return harms


@pytest.mark.parametrize("evenly", [False, True])
def test_no_legal_allocation_of_a_few_hits_does_more_harm(evenly):
    for seed in range(400):
        rng = Random(seed)
        harms = random_harms(rng, rng.randint(1, 6), "abcde")
        most = max(losses(harms, way) for way in product(*harms) if is_legal(harms, way, evenly))
        chosen = most_harmful(harms, evenly=evenly)
        assert is_legal(harms, chosen, evenly)
        assert losses(harms, chosen) == pytest.approx(most), seed


@pytest.mark.parametrize("evenly", [False, True])
def test_too_many_hits_to_try_every_way_are_still_placed_legally(evenly):
    for seed in range(5):
        harms = random_harms(Random(seed), 40, "abcdefghij")
        assert is_legal(harms, most_harmful(harms, evenly=evenly), evenly)
