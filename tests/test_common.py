"""The plumbing that every room shares."""

from fractions import Fraction

import pytest
from hypothesis import given
from hypothesis import strategies as st

import pokerlib as pk
from pokerlib.casino.pay_tables import read_pays
from pokerlib.common import files
from pokerlib.common.typed import read_number
from pokerlib.widgets import _svg


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16", "cp1252"])
def test_text_as_programs_save_it(encoding):
    text = "Zoë – 5 €\r\n“quoted”\n"
    assert files.decode(text.encode(encoding)).text == text


def test_a_failed_write_leaves_the_old_file_and_no_draft(tmp_path):
    path = tmp_path / "marks.csv"
    files.write(path, "old\r\n")
    with pytest.raises(KeyboardInterrupt), files.replacing(path) as file:
        file.write(b"half")
        raise KeyboardInterrupt
    assert [(each.name, each.read_bytes()) for each in tmp_path.iterdir()] == [("marks.csv", b"old\r\n")]


def test_an_error_names_the_file_and_not_its_draft(tmp_path):
    with pytest.raises(FileNotFoundError, match="spot.npz"), files.replacing(tmp_path / "nowhere" / "spot.npz"):
        pass


@given(st.integers(-(10**12), 10**12), st.integers(1, 10**6))
def test_numbers_as_python_writes_them(top, bottom):
    assert read_number(f"{top:,}") == read_number(f"{top:,}".replace(",", " ")) == top
    assert read_number(f"{top} / {bottom}") == Fraction(top, bottom)
    assert read_number(f"{top}%") == Fraction(top, 100)
    assert float(read_number(repr(top / bottom))) == top / bottom


@pytest.mark.parametrize(
    ("text", "value"),
    [("0,250", "1/4"), ("1,250", "1250"), ("1,25", "5/4"), ("–€3", "-3"), ("½", "1/2"), ("33.3%", "0.333")],
)
def test_numbers_as_people_type_them(text, value):
    assert read_number(text) == Fraction(value)


@pytest.mark.parametrize("text", ["", "1/0", "0.5 1", "1 1/2", "1½", "2²", "1,2,3", "nan", "1e999", "--1", "9" * 500])
def test_what_is_not_one_number(text):
    with pytest.raises(ValueError, match="not a number"):
        read_number(text)


def test_commas_can_be_refused():
    with pytest.raises(ValueError, match='"1,2"'):
        read_number("1,2", commas=False)


def test_a_pay_table_takes_categories_or_words():
    hands = ["flush", "straight"]
    by_category = {pk.Category.STRAIGHT: 4, pk.Category.FLUSH: 6.5}
    assert read_pays(by_category, "it", hands) == read_pays({"FLUSH": 6.5, "Straight": 4}, "it", hands) == [6.5, 4]
    assert read_pays({5: 6, 4: 4}, "it", hands) == [6, 4]
    with pytest.raises(ValueError, match="needs 2 amounts"):
        read_pays([6], "it", hands)


def test_a_template_keeps_text_as_text():
    series = {"<i>": ([0, 1], [0, 1]), "b": ([0, 1], [1, 0])}
    drawn = _svg.lines(series, xlabel="<x>", ylabel="<y>", alt='"><script>', xticks={0: "<t>"})
    assert not any(tag in drawn for tag in ("<i>", "<x>", "<y>", "<t>", "<script>"))
    assert drawn.count("&lt;") == 5
