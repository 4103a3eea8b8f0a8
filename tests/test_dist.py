import math
from fractions import Fraction

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

import pokerlib as pk


@given(st.dictionaries(st.integers(-20, 20), st.integers(1, 9), min_size=1))
def test_moments_match_the_listed_outcomes(weights):
    listed = [outcome for outcome, weight in weights.items() for _ in range(weight)]
    dist = pk.Dist(weights)
    assert sum(dist.values()) == 1
    assert dist.mean == Fraction(sum(listed), len(listed))
    assert dist.sd == pytest.approx(np.std(listed))
    assert dist.map(abs).chance(lambda size: size > 5) == Fraction(sum(abs(x) > 5 for x in listed), len(listed))


def test_absent_and_impossible_outcomes():
    dist = pk.Dist({np.int64(2): np.int64(2**62), 1: np.int64(2**62), 3: 0})
    assert dict(dist) == {1: Fraction(1, 2), 2: Fraction(1, 2)}
    assert dist[3] == 0 and 3 not in dist


@pytest.mark.parametrize(
    ("weights", "words"),
    [
        ({1: 2, -1: -1}, "negative"),
        ({}, "above 0"),
        ({1: 0}, "above 0"),
        ({1: math.nan}, "nan"),
        ({1: "2"}, "'2'"),
        ([1], "mapping"),
    ],
)
def test_bad_weights(weights, words):
    with pytest.raises(ValueError, match=words):
        pk.Dist(weights)


def test_a_table_keeps_text_as_text_and_categories_as_names():
    assert "&lt;b&gt;" in pk.Dist({"<b>": 1})._repr_html_()
    assert "<span>$</span>1 to <span>$</span>2" in pk.Dist({"$1 to $2": 1})._repr_html_()
    assert "full house" in repr(pk.Dist({pk.Category.FULL_HOUSE: 1}))
    assert "980 more" in repr(pk.Dist(dict.fromkeys(range(1000), 1)))


def test_estimates():
    assert pk.Estimate.from_count(20, 100) == pk.Estimate(0.2, pytest.approx(0.04))
    assert pk.Estimate.from_count(0, 100).error > 0
    assert pk.Estimate.from_samples([1, 3]) == pk.Estimate(2, pytest.approx(1))
    with pytest.raises(ValueError, match="hits"):
        pk.Estimate.from_count(5, 4)
