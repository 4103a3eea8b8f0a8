"""The Mississippi Stud practice game: hands played through its rules, and the ledger."""

from collections import Counter

import numpy as np
import pytest
from scipy import stats

import pokerlib as pk
from pokerlib.casino import mississippi as stud
from pokerlib.casino.mississippi._game import Mississippi
from pokerlib.casino.play import Deal, Seat

OTHERS = "Kh Ks 7d 2c 3h 4d 9s Tc Qh 5s"


def stacked(hole, board, **options):
    top = pk.cards([hole, OTHERS, board])
    return Deal(top + top.remaining(), **options)


@pytest.mark.parametrize(("name", "others"), [("best play", 0), ("best alone", 5)])
def test_many_hands_agree_with_the_exact_distribution(name, others):
    hand, nets = stud.outcomes(), stud.autoplay(name, 5000, others=others, seed=others)
    assert abs(np.mean(nets) - hand.mean) < 4 * hand.sd / len(nets) ** 0.5
    # Rare jackpots make the mean a weak test, so compare the frequency of every result too.
    assert set(nets) <= set(hand)
    counts, chances = Counter(min(net, 20) for net in nets), hand.map(lambda net: min(net, 20))
    common = [net for net in chances if chances[net] > 0.002]
    observed, expected = [counts[net] for net in common], [len(nets) * chances[net] for net in common]
    rest = len(nets) - sum(observed), len(nets) - sum(expected)
    assert stats.chisquare([*observed, rest[0]], [*expected, rest[1]]).pvalue > 1e-4


@pytest.mark.parametrize("name", ["best play", "strategy card"])
def test_many_hands_at_a_full_table_agree_with_the_measured_edge(name):
    (mean, sd), nets = Mississippi().expected(name, 5, False), stud.autoplay(name, 2000, others=5, seed=3)
    assert abs(np.mean(nets) - mean) < 4 * sd / len(nets) ** 0.5
    assert nets != stud.autoplay("best alone", 100, others=5, seed=3) + nets[100:]


@pytest.mark.parametrize(
    ("board", "last", "paid", "words"),
    [
        ("8d 2h Kc", "3x", [1, 1, 2, 3], "a pair of kings: every bet is paid 1 to 1"),
        ("8d 8h 8c", "1x", [3, 3, 6, 3], "is paid 3 to 1"),
        ("8d 2h 7h", "1x", [0, 0, 0, 0], "every bet pushes"),
        ("8d 2h 2d", "1x", [-1, -1, -2, -1], "every bet loses"),
        ("8d 2h Kc", "fold", [-1, -1, -2, 0], "You fold. The board would have given you a pair of kings"),
    ],
)
def test_cards_turn_over_and_every_bet_is_paid(board, last, paid, words):
    game, deal = Mississippi(), stacked("Kd 7c", board)
    for face_up, action in enumerate(("1x", "2x", last)):
        assert sum(card is not None for card in game.layout(deal)["Board"]) == face_up
        deal = game.act(deal, action)
    assert list(game.payout(deal).values()) == paid
    assert words in game.describe(deal)
    with pytest.raises(ValueError, match="the hand is over"):
        game.act(deal, "1x")


def test_hints_use_only_the_hands_shown():
    hints = [Mississippi().hint(stacked("Kd 7c", "8d 2h Kc", others=others)) for others in (0, 5)]
    assert [hint.action for hint in hints] == ["1x", "fold"]
    assert "1 high and 2 mid outs" in hints[1].reason


def test_following_the_hints_costs_nothing_and_a_slip_costs_its_difference():
    seat = Seat(Mississippi(), 1000, others=3, seed=4)
    for _ in range(30):
        while seat.game.actions(seat.deal):
            seat.act(seat.game.hint(seat.deal).action)
        seat.next_hand()
    assert (seat.mistakes, seat.expected) == (0, pytest.approx(30 * stud.edges()[4].best.value))
    seat.deal = stacked("Kd 7c", "8d 2h Kc")
    seat.act("fold")
    assert seat.mistakes == pytest.approx(1 - 0.357959, abs=1e-6)


def test_another_pay_table_reaches_the_payout_and_the_band():
    game = Mississippi({**stud.PAYS, "straight": 5})
    assert sum(game.payout(stacked("Jd 7c", "8d 9h Th", actions=("1x",) * 3)).values()) == 20
    assert game.best_mean(0, False) == pytest.approx(-0.037591, abs=1e-6)
    assert 0.005 < game.best_mean(5, False) - stud.edges()[6].best.value < 0.02


def test_only_a_simulated_mean_has_an_error():
    game, edge = Mississippi(), stud.edges()[6]
    assert (game.best_error(0), game.expected_error("best alone", 5, False)) == (0, 0)
    assert (game.best_error(5), game.expected_error("strategy card", 5, False)) == (edge.best.error, edge.card.error)
