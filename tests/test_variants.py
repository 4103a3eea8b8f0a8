import pytest
from hypothesis import given
from hypothesis import strategies as st

import pokerlib as pk
from pokerlib.variants import deal
from pokerlib.variants._deal import _kept
from pokerlib.variants.streets import VARIANTS, rules_of


def pattern(step, seat=0):
    return "".join("U" if card in step.face_up else "d" for card in step.hands[seat]) + "B" * len(step.board)


@pytest.mark.parametrize(
    ("name", "first", "patterns", "most"),
    [
        ("five-card draw", "blinds", ["ddddd", "ddddd"], 6),
        ("five-card stud", "antes", ["dU", "dUU", "dUUU", "dUUUU"], 10),
        ("seven-card stud", "antes", ["ddU", "ddUU", "ddUUU", "ddUUUU", "ddUUUUd"], 7),
        ("hold'em", "blinds", ["dd", "ddBBB", "ddBBBB", "ddBBBBB"], 10),
    ],
)
def test_the_order_of_a_deal(name, first, patterns, most):
    steps = deal(name, most, seed=1)
    assert (steps[0].name, steps[-1].name) == (first, "showdown")
    assert [pattern(step) for step in steps[1:-1]] == patterns
    assert [step.betting_round for step in steps] == [0, *range(1, len(patterns) + 1), 0]
    with pytest.raises(ValueError, match=f"from 2 to {most}, not {most + 1}"):
        deal(name, most + 1)


@given(st.sampled_from(VARIANTS), st.integers(2, 6), st.integers(0, 10**6))
def test_cards_come_off_the_top_and_hidden_ones_stay_hidden(rules, players, seed):
    steps = deal(rules.name, players, seed=seed)
    for step in steps:
        dealt = pk.cards([*step.hands, *step.discards, step.board])
        assert set(dealt) == set(step.seen) == set(pk.deck.shuffled(seed)[: len(dealt)])
        view = step.seen_from(1)
        hidden = dealt - step.face_up - step.hands[1] - step.discards[1]
        assert set(view.seen) == set(dealt - hidden)
        assert not any(card._repr_html_() in view._repr_html_() for card in hidden)
        assert repr(view).count("??") == (0 if step.winners else len(hidden))  # The showdown draws no discards.
    end = steps[-1]
    paid = pk.betting.settle([60] * players, end.hands, end.board)
    assert end.winners == tuple(seat for seat in range(players) if paid[seat])


def test_who_acts_first():
    assert [step.first_to_act for step in deal("hold'em", 4)[1:-1]] == [2, 0, 0, 0]
    assert [step.first_to_act for step in deal("hold'em", 2)[1:-1]] == [1, 0, 0, 0]
    for seed in range(30):
        _, second, third, *_ = deal("five-card stud", 5, seed=seed)
        assert second.hands[second.first_to_act][1] == min(second.face_up)
        shown = [sorted((card.rank for card in hand[1:]), reverse=True) for hand in third.hands]
        assert third.first_to_act == shown.index(max(shown, key=lambda ranks: (ranks[0] == ranks[1], ranks)))


def test_the_draw_never_breaks_a_made_hand():
    for seed in range(100):
        _, before, after, _ = deal("five-card draw", 6, seed=seed)
        for old, new, thrown in zip(before.hands, after.hands, after.discards, strict=True):
            assert len(thrown) <= 3 and set(thrown) == set(old - new)
            assert pk.best_hand(new).category >= pk.best_hand(old).category


@pytest.mark.parametrize(
    ("hand", "kept"),
    [
        ("2c 3d 4h 5s 6c", "2c 3d 4h 5s 6c"),
        ("2h 2c 7h 9h Kh", "2h 2c"),
        ("2h 4c 7h 9h Kh", "2h 7h 9h Kh"),
        ("2h Ac 7h 9h Ks", "Ac Ks"),
    ],
)
def test_what_a_player_keeps(hand, kept):
    assert _kept(pk.cards(hand)) == pk.cards(kept)


def test_names_are_read_as_typed():
    assert rules_of("Texas Hold’em") == rules_of("holdem") == VARIANTS[3]
    assert rules_of("7 card stud") == VARIANTS[2]
    with pytest.raises(ValueError, match="'omaha'.*five-card draw"):
        deal("omaha")
    with pytest.raises(ValueError, match="not 3"):
        deal("hold'em", 3)[0].seen_from(3)
