import re
from fractions import Fraction
from itertools import combinations

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

import pokerlib as pk
from pokerlib._engine import jobs
from pokerlib._engine import stud as engine
from pokerlib.stud import equity, simulate_equity


def test_known_values():
    assert equity("Ah Kd 9c 9s 4h", "8s Qd 7h 2c", size=5).win[0] == Fraction(40, 43)
    assert equity("Ah Kh 7h 2h 9c Jd", "Qs Qd 8c 8d 3s", size=7).equity[0] == Fraction(5717, 31980)


def every_deal(hands, size, unseen):
    if not hands:
        yield []
        return
    for extra in combinations(unseen, size - len(hands[0])):
        mine = pk.best_hand(hands[0] + extra)
        for rest in every_deal(hands[1:], size, [card for card in unseen if card not in extra]):
            yield [mine, *rest]


@settings(max_examples=60)
@given(
    st.sampled_from([5, 7]),
    st.sampled_from(
        [(0, 0), (0, 5), (1, 1), (2, 3), (4, 1), (3, 3), (4, 4), (0, 0, 0), (1, 2, 0), (2, 1, 2), (1, 1, 2, 1)]
    ),
    st.integers(0, 10**6),
)
def test_equity_agrees_with_dealing_every_way(size, missing, seed):
    # Few ranks make ties common, and a short deck keeps the plain count quick.
    short = pk.deck.DECK[-(size * len(missing) + 2) :]
    deck = [card for card in pk.deck.shuffled(seed) if card in short]
    hands = [pk.cards(deck[seat * size : (seat + 1) * size - need]) for seat, need in enumerate(missing)]
    deals = list(every_deal(hands, size, list(short - hands)))
    result = equity(*hands, size=size, dead=short.remaining())
    for seat in range(len(hands)):
        ways = [deal.count(deal[seat]) for deal in deals if deal[seat] == max(deal)]
        assert result.win[seat] == Fraction(ways.count(1), len(deals))
        assert result.tie[seat] == Fraction(len(ways) - ways.count(1), len(deals))
        assert result.equity[seat] == sum(Fraction(1, n) for n in ways) / len(deals)


def test_hands_that_differ_only_in_suit_are_level():
    result = equity("Ah Kh 7h", "As Ks 7s")
    assert result.win[0] == result.win[1] and result.tie[0] > 0


def test_one_hand_against_all_the_others():
    # Only a royal flush in one of the other three suits ties.
    assert equity("As Ks Qs Js Ts", "random", size=5).tie[0] == Fraction(3, 1_533_939)


@pytest.mark.parametrize(
    "hands", [("Ah Kh 7h 2c", "Qs Qd 8c 3d"), ("Ah Kh 7h 2c 2d", "Qs Qd 8c 3d 4d 5d", "9c 9d 9h Tc Jc Kc")]
)
def test_cutting_the_work_up_changes_nothing(hands, monkeypatch):
    whole = equity(*hands)
    monkeypatch.setattr(engine, "_MOST_PER_PIECE", 97)
    assert equity(*hands) == whole


@pytest.mark.parametrize(
    ("hands", "size"),
    [(("Ah Kh 7h", "Qs Qd 8c"), 7), (("Ah Kh 7h", "As Ks 7s", "Ad Kd 7d 2c"), 5), (("2c 2d", "Ah"), 5)],
)
def test_simulation_agrees_with_the_count(hands, size):
    exact = equity(*hands, size=size, dead="Qh 3h")
    guess = simulate_equity(*hands, size=size, dead="Qh 3h", trials=600_000, seed=1)
    for truth, estimate in zip(exact.win + exact.tie + exact.equity, guess.win + guess.tie + guess.equity, strict=True):
        assert abs(estimate.value - truth) < 4.5 * estimate.error < 0.003
    with jobs.threads(1):
        assert simulate_equity(*hands, size=size, dead="Qh 3h", trials=600_000, seed=1) == guess


def test_a_full_table_can_be_simulated():
    guess = simulate_equity(*[""] * 10, size=5, dead="2c 2d", trials=50_000, seed=2)
    assert all(abs(share.value - 0.1) < 4.5 * share.error for share in guess)


def test_unknown_cards_are_shown_as_such():
    assert "8s Qd 7h 2c ??" in repr(equity("Ah Kd 9c 9s 4h", "8s Qd 7h 2c", size=5))


@pytest.mark.parametrize("hands", [("", ""), ("Ah Kh 7h", "Qs Qd 8c", "2c 3c 4c"), ("",) * 7])
def test_a_long_count_is_refused(hands):
    with pytest.raises(ValueError, match="simulate_equity"):
        equity(*hands)


@pytest.mark.parametrize("function", [equity, simulate_equity])
@pytest.mark.parametrize(
    ("hands", "options", "quoted"),
    [
        (["Ah Kd"], {}, "two or more"),
        ([["Ah Kd", "Qs Qd"]], {}, "separate arguments"),
        (["Ah Kd", "Ah Qd"], {}, '"Ah"'),
        (["Ah Kd", "Qd"], {"dead": "Kd"}, '"Kd"'),
        (["Ah Kd", "1d"], {}, '"1d"'),
        (["Ah Kd", None], {}, "None"),
        (["Ah Kd", "Qd"], {"size": 6}, "not 6"),
        (["Ah Kd", "Qd"], {"size": "5"}, "not '5'"),
        (["Ah Kd Qc Jc Tc 9c", "Qd"], {"size": 5}, "Ah Kd Qc Jc Tc 9c"),
        ([""] * 8, {}, "8 hands"),
        ([""] * 7, {"dead": "2c 3c 4c 5c"}, "4 dead"),
    ],
)
def test_bad_input_is_quoted(function, hands, options, quoted):
    with pytest.raises(ValueError, match=re.escape(quoted)):
        function(*hands, **options)
