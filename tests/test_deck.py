import copy
import pickle

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

import pokerlib as pk


@pytest.mark.parametrize(
    "typed",
    ["AhTh", "ah 10h", "AH,TH", " A♥ 10♥ ", "A♥️ T♥️", "A♡T♡", ["Ah", "10h"], "[Ah Th]", "['Ah', 'Th']", "Ah-Th",
     "Ah;\r\nTh.", "\ufeffAh\u00a0Th", "Ａｈ　１０ｈ", "A ♥ 10 ♥", "“Ah Th”", "Ah10h",
     (pk.cards("Ah"), pk.Card(34))],
)  # fmt: skip
def test_cards_as_people_type_them(typed):
    assert str(pk.cards(typed)) == "Ah Th"


@pytest.mark.parametrize(
    ("typed", "words"),
    [("Ah ah", '"Ah" appears twice'), ("1h Kh", '"1h".*ace'), ("Ahh Kh", '"Ahh"'), ("A K", "suit"), ("AK", "suit"),
     ("AhK", "suit"), ("11h", '"11h"'), ("Ax", '"Ax"'), (None, "None"), ([50], "50"), (b"Ah", "Ah"),
     (np.array(5), "5")],
)  # fmt: skip
def test_mistakes_are_quoted(typed, words):
    with pytest.raises(ValueError, match=words):
        pk.cards(typed)


@given(st.text(st.one_of(st.sampled_from("AKT1029cdhs♥ ,"), st.characters()), max_size=8))
def test_any_text_is_read_back_or_refused(text):
    try:
        read = pk.cards(text)
    except ValueError as error:
        assert '"' in str(error)
    else:
        assert pk.cards(str(read)) == read


def test_cards_are_a_sequence_with_arithmetic():
    hand = pk.cards("2c Ah Td")
    assert hand.codes.tolist() == [0, 50, 33]
    assert (hand[1].rank, hand[1].suit, hand[1].name) == (14, "h", "ace of hearts")
    assert "Ks" + hand[:2] - "2c" == pk.cards("Ks Ah")
    assert "ah" in hand and "As" not in hand
    assert sorted(hand + hand.remaining()) == list(pk.deck.DECK)
    assert pickle.loads(pickle.dumps(hand)) == copy.deepcopy(hand) == hand
    with pytest.raises(ValueError, match="Ah"):
        hand + "Ah"


def test_a_seed_fixes_the_shuffle():
    assert pk.deck.shuffled(1) == pk.deck.shuffled(1) != pk.deck.shuffled(2)
    assert sorted(pk.deck.shuffled()) == list(pk.deck.DECK)
