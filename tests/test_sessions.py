import math
from collections import Counter
from fractions import Fraction

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

import pokerlib as pk
from pokerlib.sessions import _walk, bankroll_for, payoff_table, session

COIN = pk.Dist({1: 1, -1: 1})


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


@given(tables, barriers, barriers, st.integers(1, 7))
def test_matches_exact_fractions(weights, bankroll, goal, games):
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
    monkeypatch.setattr(_walk, "_PIECE", 80)
    assert session(COIN, bankroll=5, goal=9, games=101).outcomes == whole.outcomes


@pytest.mark.parametrize("awkward", [math.pi, 1.0000001, Fraction(1, 999_983)])
def test_too_fine_a_lattice_is_refused_with_its_cause(awkward):
    with pytest.raises(ValueError, match=f"too fine a lattice.*{awkward}.*Round"):
        session({awkward: 1, -1: 1}, bankroll=100, goal=100, games=200)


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


def test_bankroll_against_gamblers_ruin():
    assert bankroll_for({1: 2, -1: 1}, risk=0.01, games=2000) == 7  # The risk is 2 ** -bankroll.
    with pytest.raises(ValueError, match="risk"):
        bankroll_for(COIN, risk=5, games=10)


def test_the_cumulative_curve_passes_through_the_exact_chances():
    night = session(COIN, bankroll=3, goal=7, games=2000)
    [curve, _] = pk.plots.sessions.cumulative({"coin": night}, title="Ruin").figure.axes[0].lines
    xs, ys = curve.get_data()
    assert [ys[xs <= x][-1] for x in (-3.1, -3, 6.9, 7)] == pytest.approx([0, 0.7, 0.7, 1])


@pytest.mark.parametrize(
    "text",
    [
        "1000: 1\n-1.5: 3",
        "\ufeffPayoff\tChance\r\n+$1,000\t25%\r\n\r\n−$1.50\t75 %\r\n",
        "{1000: 1/4, -3/2: 3/4}",
        "1e3 = 0.25; –1.5 = .75  # a comment",
        '"payoff","ways"\n"1,000","1"\n-1.5,2\n-1.5, 1',
        "payoff;ways\r1000;1\r-1.5;3",
        "  1000\u00a0\u00a01 \n -1.5   3",
        "| Pays | Ways |\n|---|---|\n| 1000 | 1 |\n| -1.5 | 3 |",
    ],
)
def test_a_payoff_table_as_people_type_it(text):
    assert payoff_table(text) == pk.Dist({1000: 1, -1.5: 3})


@pytest.mark.parametrize(
    ("text", "words"),
    [
        ("", "no payoffs"),
        ("1: 1\nlose: 1", "lose"),
        ("lose: 1\n1: 1", "lose"),
        ("1,5: 1", "1,5"),
        ("#N/A,0.001\n1,0.999", "#N/A"),
        ("1: 1/0", "1/0"),
        ("1e999999999: 1", "1e999999999"),
        ("1: 1: 1", "1: 1: 1"),
        ("1: -1\n2: 5", "negative"),
        ("1: 0.4\n-1: 0.5", "add up to 0.9"),
        ("1: 100%\n-1: 100%", "add up to 2"),
    ],
)
def test_a_bad_payoff_table_is_quoted(text, words):
    with pytest.raises(ValueError, match=words):
        payoff_table(text)
