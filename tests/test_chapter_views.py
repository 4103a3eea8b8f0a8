import itertools
import re

import pytest

import pokerlib as pk
from pokerlib.variants.streets import VARIANTS


def words(view):
    return " ".join(re.sub("<[^>]+>", " ", view.html).split())


def test_the_deal_survives_every_change_of_menu():
    menus, view = pk.widgets.deal(seed=1).children
    variant, players, seat = menus.children
    for before, after in itertools.permutations(VARIANTS, 2):
        variant.value = before.name
        players.value, seat.value = before.most_players, before.most_players - 1
        variant.value = after.name
        assert players.value == min(before.most_players, after.most_players)
        assert f"seat {players.value - 1} (you)" in words(view) and "pk-notice" not in view.html


@pytest.mark.parametrize(
    ("stacks", "hands", "board", "shown"),
    [
        ([50, 200], ["Ah Ad", "Kh"], "2c 7d 9h Js 3s", "Pick 1 more card for Seat 1"),
        ([50, 200], ["Ah Ad", "Kh Kd"], "", "uncalled 150 seat 1"),
        ([50, 200], [None, ""], "", "need not show 200 250 +50"),
        ([50, 200], [None, None], "", "Everyone has folded"),
        ([0, 0], ["Ah Ad", "Kh Kd"], "2c 7d 9h Js 3s", "no chips"),
    ],
)
def test_side_pots_say_what_they_can(stacks, hands, board, shown):
    assert shown in words(pk.widgets.side_pots(stacks, hands, board=board).children[-1])


@pytest.mark.parametrize(
    ("call", "quoted"),
    [
        (lambda: pk.widgets.deal(seat=3), "not 3"),
        (lambda: pk.widgets.deal("seven-card stud", 8), "not 8"),
        (lambda: pk.widgets.side_pots([1, 2]), "not 2 and 3"),
        (lambda: pk.plots.chapter.pots([50, 200]), "50, 200"),
    ],
)
def test_bad_arguments_are_quoted(call, quoted):
    with pytest.raises(ValueError, match=quoted):
        call()


def test_the_columns_of_the_figure_are_the_chips_put_in():
    put_in = [50, 80, 200, 300]
    [axes] = pk.plots.chapter.pots(pk.betting.pots(put_in, folded=[1])).figure.axes
    assert [bar.get_y() + bar.get_height() for bar in axes.containers[-1]] == put_in


def test_the_figure_of_the_variants_marks_every_betting_round():
    [axes] = pk.plots.chapter.streets().figure.axes
    assert [sum(text.get_position()[1] == row for text in axes.texts) for row in range(4)] == [2, 4, 5, 4]
