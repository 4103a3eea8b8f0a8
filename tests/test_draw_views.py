import re

import numpy as np
import pytest

import pokerlib as pk


def test_convergence_draws_the_running_mean_inside_its_bands():
    runs = np.random.default_rng(1).random((2, 2_500)) < 0.2
    [axes] = pk.plots.draw.convergence(runs, 0.2, event="a hit").figure.axes
    for run, line in zip(runs, axes.lines[1:], strict=True):
        assert line.get_ydata().tolist() == [run[:trials].mean() for trials in line.get_xdata()]
    for errors, band in zip((2, 1), axes.collections, strict=True):
        at_the_end = [y for x, y in band.get_paths()[0].vertices if x == 2_500]
        assert (min(at_the_end), max(at_the_end)) == pytest.approx((0.2 - errors * 0.008, 0.2 + errors * 0.008))


@pytest.mark.parametrize(
    ("runs", "exact", "quoted"),
    [
        ([True] * 9, 0.5, r"\(1, 9\)"),
        ([[True] * 20, [True] * 30], 0.5, "differ in length"),
        ([0.5] * 20, 0.5, "holds 0.5"),
        (["yes"] * 20, 0.5, "holds 'yes'"),
        ([True] * 20, 50, "not 50"),
    ],
)
def test_convergence_refuses_what_is_not_a_simulation(runs, exact, quoted):
    with pytest.raises(ValueError, match=quoted):
        pk.plots.draw.convergence(runs, exact, event="a hit")


def test_holds_chart_has_a_bar_for_each_hold():
    ranked = pk.draw.holds("2c 2d Ah 9s 6c", "two pair", or_better=True)
    chart = pk.plots.draw.holds(ranked)
    above, below = chart.figure.axes
    assert [bar.get_height() for bar in above.patches] == [float(hold.chance) for hold in ranked]
    labels = [label.get_text() for label in below.get_yticklabels()]
    assert [label for label, size in zip(labels, below.collections[0].get_sizes(), strict=True) if size > 10] == [
        "2♦",
        "2♣",
    ]
    assert "keep 2c 2d: 28.71%" in chart.alt
    with pytest.raises(ValueError, match="pk.draw.holds"):
        pk.plots.draw.holds("2c 2d Ah 9s 6c")


def test_widget_forgets_a_discard_that_leaves_the_hand():
    picker, _, view = pk.widgets.discards("2c 2d Ah 9s 6c", keep="2c 2d").children

    def discarded():
        return re.findall(r'toggle (\w\w)"[^>]*aria-pressed="true"', view.html)

    assert discarded() == ["Ah", "9s", "6c"]
    picker.value = {"Hand": "2c 2d Ah 9s"}
    assert "Pick 1 more card" in view.html
    picker.value = {"Hand": "2c 2d Ah 9s 6c"}
    assert discarded() == ["Ah", "9s"]


def test_widget_refuses_to_keep_a_card_that_is_not_held():
    with pytest.raises(ValueError, match='"Kh"'):
        pk.widgets.discards(keep="Kh")
