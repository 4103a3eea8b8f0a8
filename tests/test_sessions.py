import copy
import math
import pickle
from collections import Counter
from fractions import Fraction

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

import pokerlib as pk
from pokerlib._engine import walks
from pokerlib.sessions import _bankroll, bankroll_for, endings, session
from pokerlib.sessions.lattice import Lattice

COIN = pk.Dist({1: 1, -1: 1})
LOTTERY = pk.Dist({1_000_000: 1, -2: 10**6})
SIX_PRIZES = pk.Dist({10**8: 1, 999_998: 25, 49_998: 320, 98: 28_000, 5: 920_000, 2: 10_800_000, -2: 280_000_000})


def by_hand(game, bankroll, goal, games):
    """The outcomes and the length, in exact fractions."""
    playing, ended, length = {0: Fraction(1)}, Counter(), Counter()
    for played in range(1, games + 1):
        after = Counter()
        for total, chance in playing.items():
            for payoff, p in game.items():
                after[total + payoff] += chance * p
        playing = {}
        for total, chance in after.items():
            if -bankroll < total < goal and played < games:
                playing[total] = chance
            else:
                ended[total] += chance
                length[played] += chance
    return ended, length


amounts = st.fractions(-6, 6, max_denominator=4)
tables = st.dictionaries(amounts | st.sampled_from([500, -40]), st.integers(1, 1000), min_size=1, max_size=4)
barriers = st.fractions(Fraction(1, 7), 12, max_denominator=7) | st.just(math.inf)


prizes = st.sampled_from([10**7, 10**9 + 1, -(10**8), Fraction(10**9, 7)])
lotteries = st.builds(dict.__or__, tables, st.dictionaries(prizes, st.integers(1, 9), min_size=1, max_size=3))
far_barriers = barriers | st.sampled_from([2 * 10**7, 10**8, 10**9 + 2])


@given(tables, barriers, barriers, st.integers(1, 7))
def test_matches_exact_fractions(weights, bankroll, goal, games):
    check_against_fractions(weights, bankroll, goal, games)


@given(lotteries, far_barriers, far_barriers, st.integers(1, 6))
def test_few_totals_far_apart_match_exact_fractions(weights, bankroll, goal, games):
    check_against_fractions(weights, bankroll, goal, games)


def check_against_fractions(weights, bankroll, goal, games):
    game = pk.Dist(weights)
    night = session(game, bankroll=bankroll, goal=goal, games=games)
    ended, length = by_hand(game, bankroll, goal, games)
    assert dict(night.outcomes) == pytest.approx({o: float(p) for o, p in ended.items()}, rel=1e-9, abs=0)
    assert dict(night.length) == pytest.approx({n: float(p) for n, p in length.items()}, rel=1e-9, abs=0)
    assert night.bust == pytest.approx(float(sum(p for o, p in ended.items() if o <= -bankroll)))
    assert night.goal == pytest.approx(float(sum(p for o, p in ended.items() if o >= goal)))
    assert night.bust + night.goal + night.neither == pytest.approx(1, abs=1e-13)


def test_the_posts_session():
    game = pk.casino.craps.dont_pass(odds=5)
    night = session(game, bankroll=100, goal=100, games=200)
    assert [night.bust, night.goal] == pytest.approx([0.2217970746, 0.2023442840], abs=1e-9)
    assert (min(night.outcomes), max(night.outcomes)) == (-110.5, 105.5)
    assert night.outcomes.mean == pytest.approx(game.mean * night.length.mean)  # Wald's identity.
    assert "22.18%" in repr(night) and "22.18%" in night._repr_html_()


@pytest.mark.parametrize(("wins", "losses"), [(1, 1), (18, 20), (3, 2)])
def test_gamblers_ruin(wins, losses):
    ratio = losses / wins
    expected = 0.7 if wins == losses else (ratio**3 - ratio**10) / (1 - ratio**10)
    assert session({1: wins, -1: losses}, bankroll=3, goal=7, games=2000).bust == pytest.approx(expected, abs=1e-9)


def test_without_barriers_means_and_variances_add():
    game = pk.Dist({-4: 0.45, 0: 0.05, 3.5: 0.49997, 505: 0.00003})
    night = session(game, games=200)
    assert (night.bust, night.goal, dict(night.length)) == (0, 0, {200: 1})
    assert night.neither == pytest.approx(1, abs=1e-12)
    assert (night.outcomes.mean, night.outcomes.sd) == pytest.approx((200 * game.mean, math.sqrt(200) * game.sd))


def test_a_far_tail_keeps_its_precision():
    assert session(COIN, games=900).outcomes[900] == pytest.approx(2.0**-900, rel=1e-9, abs=0)


def test_a_jackpot_past_the_goal_costs_nothing():
    night = session({-1: 1 - 1e-9, 10**9: 1e-9}, bankroll=50, goal=10, games=100)
    assert night.goal == pytest.approx(50e-9, rel=1e-6)
    assert night.outcomes[10**9 - 49] == pytest.approx(1e-9, rel=1e-6)


def test_floats_mean_the_decimals_that_were_typed():
    assert session({0.3 - 0.2: 1}, goal=0.3, games=9).length.mean == 3
    assert dict(session({0.1: 1}, games=3).outcomes) == {0.3: 1}
    assert session({1 / 3: 1}, goal=1, games=9).length.mean == 3
    assert dict(session({np.float32(0.5): 1, np.int64(-1): 0}, games=np.int64(2)).outcomes) == {1: 1}
    assert dict(session({1.000001: 1}, games=2).outcomes) == {2.000002: 1}


def test_work_in_pieces_gives_the_same_answer(monkeypatch):
    whole = session(COIN, bankroll=5, goal=9, games=101)
    monkeypatch.setattr(walks, "_PIECE", 80)
    assert session(COIN, bankroll=5, goal=9, games=101).outcomes == whole.outcomes


def test_a_year_of_lottery_tickets():
    year, loses = session(LOTTERY, bankroll=100, games=52), 10**6 / (10**6 + 1)
    assert year.bust == pytest.approx(loses**50, abs=1e-13)
    assert dict(year.length) == pytest.approx({50: loses**50, 52: 1 - loses**50}, rel=1e-9)
    assert year.outcomes[10**6 - 102] == pytest.approx(50 * loses**51 * (1 - loses), rel=1e-9)


@pytest.mark.parametrize(("goal", "games"), [(None, 52), (2 * 10**7, 104)])
def test_a_lottery_with_six_prizes(goal, games):
    year = session(SIX_PRIZES, bankroll=100, goal=goal, games=games)
    assert year.bust + year.goal + year.neither == pytest.approx(1, abs=1e-13)
    assert year.outcomes.mean == pytest.approx(SIX_PRIZES.mean * year.length.mean, rel=1e-10)
    # Nobody who holds 300 can lose it in these games, so a goal there leaves the risk alone, and makes few totals.
    assert year.bust == pytest.approx(session(SIX_PRIZES, bankroll=100, goal=300, games=games).bust, rel=1e-12)


def test_the_two_walks_agree_over_a_long_session(monkeypatch):
    monkeypatch.setattr(walks, "_MOST_UNMERGED", 10)
    game = Lattice.of(pk.casino.craps.dont_pass(5)).game
    dense, sparse = walks.dense_walk(game, 60, 90, 300), walks.sparse_walk(game, 60, 90, 300, 1e-300, 10**6)
    assert sparse.stops == pytest.approx(dense.stops, rel=1e-10)
    assert sparse.ends().steps.tolist() == dense.ends().steps.tolist()
    assert sparse.ends().chances == pytest.approx(dense.ends().chances, rel=1e-10)


@pytest.mark.parametrize(("game", "games"), [(LOTTERY, 500), (SIX_PRIZES, 52), ({1.001: 1, -1: 1}, 400)])
def test_the_forecast_of_totals_is_high_but_not_wild(game, games):
    lattice = Lattice.of(game)
    found = len(walks.sparse_walk(lattice.game, 2**50, 2**50, games, 1e-30, 1).ends().steps)
    assert found <= lattice.reached(games, 1e-30, 2**51).at_once <= 50 * found


@pytest.mark.parametrize("awkward", [math.pi, 1.0000001, Fraction(1, 999_983)])
def test_too_fine_a_lattice_is_refused_with_its_cause(awkward):
    game = {awkward: 1, 0.0123: 1, 0.7771: 1, -0.3217: 1, -1: 1}
    with pytest.raises(ValueError, match=f"too fine a lattice.*{awkward}.*Round"):
        session(game, bankroll=100, goal=100, games=200)


def test_a_fine_lattice_with_few_totals_is_played():
    assert session({1.0000001: 1, -1: 1}, games=200).outcomes[0.00001] == pytest.approx(math.comb(200, 100) / 2**200)


@pytest.mark.parametrize(
    "call",
    [
        lambda: session(SIX_PRIZES, games=100_000),
        lambda: session({(-k) ** 7 * (-1) ** k + 1: 1 for k in range(30)}, games=52),
        lambda: bankroll_for(pk.casino.mississippi.outcomes(), risk=0.05, games=10**6),
        lambda: bankroll_for({math.pi: 1, -1: 1}, risk=0.05, games=200),
    ],
)
def test_what_is_too_large_is_refused_before_any_work(call, monkeypatch):
    for name in ("play_dense", "play_sparse", "look_back"):
        monkeypatch.delattr(walks, name)
    with pytest.raises(ValueError, match="totals"):
        call()


def test_a_search_with_a_goal_is_refused_after_a_short_trial(monkeypatch):
    monkeypatch.setattr(_bankroll, "_TRIAL_WORK", 10**7)
    with pytest.raises(ValueError, match="too many for 1,000,000 games: play fewer"):
        bankroll_for(pk.casino.mississippi.outcomes(), risk=0.05, goal=100, games=10**6)


@pytest.mark.parametrize("game", [COIN, LOTTERY])
def test_a_session_survives_pickling(game):
    night = session(game, bankroll=10, games=20)
    before_use = pickle.loads(pickle.dumps(night))
    shown = repr(night)
    for twin in before_use, pickle.loads(pickle.dumps(night)), copy.deepcopy(night):
        assert (repr(twin), twin.outcomes, twin.length) == (shown, night.outcomes, night.length)


def test_net_results_as_arrays():
    results = endings.NetResults.of(session({0.1: 1, -0.1: 1}, games=4))
    assert results.totals.tolist() == [-0.4, -0.2, 0, 0.2, 0.4]
    assert (results.behind, results.quantile(0.3), results.quantile(0.32)) == (5 / 16, -0.2, 0)


def test_too_much_work_is_refused():
    with pytest.raises(ValueError, match="too many for 10,000,000 games"):
        session(COIN, games=10**7)


@pytest.mark.parametrize("name", ["bankroll", "goal", "games"])
@pytest.mark.parametrize("bad", [-1, 0, "100", math.nan, True])
def test_bad_limits_are_named(name, bad):
    with pytest.raises(ValueError, match=name):
        session(COIN, **{"games": 5, name: bad})


@pytest.mark.parametrize("game", [{"win": 1}, {math.inf: 1}, {math.nan: 1}, {}, [1, -1], {1: -1}])
def test_bad_games_are_refused(game):
    with pytest.raises(ValueError, match="payoff|Dist|negative"):
        session(game, games=5)


@given(tables, st.floats(0.001, 0.9), barriers)
def test_bankroll_is_the_least_that_is_enough(weights, risk, goal):
    needed = bankroll_for(weights, risk=risk, goal=goal, games=6)
    assert session(weights, bankroll=needed, goal=goal, games=6).bust <= risk + 1e-9
    step = Fraction(math.gcd(*(int(12 * payoff) for payoff in weights)) or 12, 12)
    assert needed == step or session(weights, bankroll=needed - step, goal=goal, games=6).bust > risk


def slow_search(weights, risk, goal, games):
    """Play the whole session from each bankroll that a search by doubling and halving tries."""
    step = Lattice.of(weights).step

    def is_enough(steps):
        return session(weights, bankroll=steps * step, goal=goal, games=games).bust <= risk * (1 + 1e-12)

    too_few, enough = 0, 1
    while not is_enough(enough):
        too_few, enough = enough, 2 * enough
    while enough - too_few > 1:
        middle = (too_few + enough) // 2
        too_few, enough = (too_few, middle) if is_enough(middle) else (middle, enough)
    return enough * step


risks = st.floats(0.001, 1) | st.sampled_from([1e-6, 1e-15, 1e-40, 1e-250, 0.5, 0.25, 1 - 1e-9])


@given(tables, risks, barriers | st.integers(1, 600), st.integers(1, 60))
def test_bankroll_matches_the_slow_search(weights, risk, goal, games):
    assert bankroll_for(weights, risk=risk, goal=goal, games=games) == slow_search(weights, risk, goal, games)


@given(lotteries, risks, far_barriers, st.integers(1, 4))
def test_bankroll_for_huge_wins_and_losses_matches_the_slow_search(weights, risk, goal, games):
    assert bankroll_for(weights, risk=risk, goal=goal, games=games) == slow_search(weights, risk, goal, games)


@pytest.mark.parametrize("goal", [None, 40])
def test_a_risk_that_equals_the_limit_passes(goal):
    game = pk.casino.craps.dont_pass(5)
    for bankroll in range(1, 60, 3):
        risk = session(game, bankroll=bankroll, goal=goal, games=50).bust
        assert bankroll_for(game, risk=risk, goal=goal, games=50) == bankroll
        assert bankroll_for(game, risk=risk * (1 - 1e-10), goal=goal, games=50) == bankroll + 0.5


@pytest.mark.parametrize(("goal", "needed"), [(None, 477), (100, 475)])
def test_bankroll_for_a_thousand_mississippi_hands(goal, needed):
    game = pk.casino.mississippi.outcomes()
    assert bankroll_for(game, risk=0.05, goal=goal, games=1000) == needed
    # From 9,000 up, no loss of 8 a hand can reach the bankroll.
    less, enough = (session(game, bankroll=b, goal=goal or 9000, games=1000).bust for b in (needed - 1, needed))
    assert less > 0.05 >= enough


def test_bankroll_for_lotteries():
    assert bankroll_for(LOTTERY, risk=0.05, games=52) == 106
    assert bankroll_for({1: 10**6, -(10**6): 1}, risk=1e-6, games=52) == 1_000_001


def test_a_search_that_settles_early_may_have_any_number_of_games():
    assert bankroll_for(COIN, risk=0.11, goal=10, games=10**7) == 81  # The risk is goal / (goal + bankroll).


def test_bankroll_against_gamblers_ruin():
    assert bankroll_for({1: 2, -1: 1}, risk=0.01, games=2000) == 7  # The risk is 2 ** -bankroll.
    with pytest.raises(ValueError, match="risk"):
        bankroll_for(COIN, risk=5, games=10)


def test_the_cumulative_curve_passes_through_the_exact_chances():
    night = session(COIN, bankroll=3, goal=7, games=2000)
    [curve, _] = pk.plots.sessions.cumulative({"coin": night}, title="Ruin").figure.axes[0].lines
    xs, ys = curve.get_data()
    assert [ys[xs <= x][-1] for x in (-3.1, -3, 6.9, 7)] == pytest.approx([0, 0.7, 0.7, 1])
