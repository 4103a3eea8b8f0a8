"""The fifteen exercises of section 9.6: right for every student's cards, each keeping the catch that it teaches."""

from collections import Counter
from fractions import Fraction
from itertools import combinations
from types import SimpleNamespace

import pytest

from poker_companion.assignments.trial_runs import own_answer
from pokerlib import Category, best_hand
from pokerlib.common import course
from pokerlib.exercises.keys import RIGHT
from pokerlib.exercises.source import Source
from pokerlib.exercises.unattended import SolutionRun

SOURCE = Source.read(course.ROOT / "solutions" / "06_exercises.ipynb")
STUDENTS = ["", *(f"student{number}" for number in range(40))]
OWN_CARDS = ("q6_beaten_by", "q7_outs", "q9_splits", "q10_dangers", "q11_outs")
OWN_NUMBERS = ("q4_high_pair", "q5_win", "q5_win_instead", "q6_win", "q12_win", "q15_simulate")
OWN_NUMBERS += tuple(f"q{number}_win_tie" for number in range(7, 12))


@pytest.fixture(scope="module")
def solutions():
    made = [SolutionRun(SOURCE, student) for student in STUDENTS]
    for solution in made:
        solution.keys()
    return made


@pytest.fixture(scope="module")
def deals(solutions):
    return [SimpleNamespace(**solution.namespace) for solution in solutions]


def endings(deal, number):
    """Both hands as they stand, and after each river."""
    mine, theirs, board = (getattr(deal, f"{lot}{number}") for lot in ("mine", "theirs", "board"))
    rivers = {
        c: (best_hand(mine + board + c), best_hand(theirs + board + c)) for c in (mine + theirs + board).remaining()
    }
    return best_hand(mine + board), best_hand(theirs + board), rivers


def test_all_fifteen_are_asked():
    assert {name.partition("_")[0] for name in SOURCE.questions} == {f"q{number}" for number in range(1, 16)}


def test_the_default_answers_are_those_in_the_prose(solutions):
    stated = {
        "q1_exchange": Fraction(87_984, 122_151_120),
        "q2_exchange": Fraction(1_236_456, 122_151_120),
        "q4_pair": (Fraction(12, 47), Fraction(76_392, 178_365)),
        "q5_win": Fraction(37, 43),
        "q5_win_instead": Fraction(25, 43),
        "q6_win": Fraction(37, 43),
        "q7_win_tie": (Fraction(7, 44), 0),
        "q9_win_tie": (Fraction(15, 44), Fraction(26, 44)),
        "q10_win_tie": (Fraction(32, 44), 0),
        "q11_win_tie": (Fraction(15, 44), 0),
        "q12_win": Fraction(820, 990),
    }
    assert {name: solutions[0].key(name).expected for name in stated} == stated
    assert {name: solutions[0].namespace[name] for name in stated} == stated


def test_the_worked_answers_are_right_for_every_student(solutions):
    for student, solution in zip(STUDENTS, solutions, strict=True):
        for name in (*OWN_CARDS, *OWN_NUMBERS):
            key = solution.key(name)
            assert key.judge(own_answer(solution, name)).state == RIGHT, (student, name)
            if isinstance(key.expected, Fraction | tuple):
                assert solution.namespace[name] == key.expected, (student, name)


@pytest.mark.parametrize("name", [*OWN_CARDS, *OWN_NUMBERS])
def test_neighbours_seldom_share_an_answer(solutions, name):
    answers = Counter(str(solution.key(name).expected) for solution in solutions)
    alike = sum(count * (count - 1) for count in answers.values()) / (len(solutions) * (len(solutions) - 1))
    # A count of outs can take only a few values, which is why the outs themselves are asked for too.
    assert alike < (0.01 if name in OWN_CARDS else 0.3)


def test_a_high_pair_by_ranking_every_draw(deals):
    deal = deals[1]
    ends = (best_hand([max(deal.hand4), drawn]) for drawn in combinations(deal.hand4.remaining(), 4))
    hits = sum(end.category == Category.PAIR and end.cards[0].rank >= deal.lowest4 for end in ends)
    assert deal.q4_high_pair[1] == Fraction(hits, 178_365)


def test_the_hidden_card_matters_and_some_outs_are_dead(deals):
    for deal in deals:
        assert 0 < deal.q5_win_instead < deal.q5_win < 1
        assert 0 < len(deal.q6_beaten_by) < 8


def test_some_outs_are_dirty(deals):
    for deal in deals:
        mine, theirs, rivers = endings(deal, 7)
        assert mine < theirs and any(me.category == Category.FLUSH and me > them for me, them in rivers.values())
        assert any(theirs < me < them and me.category > mine.category for me, them in rivers.values())


def test_the_better_kicker_often_splits(deals):
    for deal in deals:
        mine, theirs, _ = endings(deal, 9)
        assert mine > theirs and mine.name == theirs.name and deal.q9_win_tie[1] >= Fraction(9, 44)


def test_the_small_pair_can_be_counterfeited(deals):
    for deal in deals:
        mine, theirs, rivers = endings(deal, 10)
        assert mine > theirs
        assert any(me <= them and not set(deal.mine10) <= set(me.cards) for me, them in rivers.values())


def test_the_two_draws_overlap(deals):
    for deal in deals:
        mine, theirs, rivers = endings(deal, 11)
        straights = {card.rank for card, (me, them) in rivers.items() if me.category == Category.STRAIGHT and me > them}
        suited = (Category.FLUSH, Category.STRAIGHT_FLUSH, Category.ROYAL_FLUSH)
        assert mine < theirs and any(
            card.rank in straights and me.category in suited for card, (me, _) in rivers.items()
        )


def test_counting_ties_as_wins_fails_the_last_simulation(solutions):
    for solution in solutions:
        key = solution.key("q15_simulate")
        assert key.slips["counted ties as wins"] - key.expected > 2.5 * key.within
