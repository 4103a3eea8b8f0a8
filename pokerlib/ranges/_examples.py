"""The two ranges that the lessons and widgets start from. They are plausible choices, not a solver's output."""

from pokerlib import stored
from pokerlib.deck import Cards
from pokerlib.ranges._flops import distinct_flops
from pokerlib.ranges._range import Range

#: The hands with which the button raises when everyone before has folded.
BUTTON_RAISE = Range(
    "22+, A2s+, K2s+, Q4s+, J6s+, T6s+, 96s+, 85s+, 75s+, 64s+, 54s, A4o+, K9o+, Q9o+, J9o+, T9o,"
    "0.5(Q3s-Q2s, J5s, 53s, A3o, K8o, T8o, 98o)"
)

#: The hands with which the big blind calls that raise. The best are missing because they raise again.
BIG_BLIND_CALL = Range(
    "88-22, A9s-A6s, A3s-A2s, K9s-K2s, Q9s-Q2s, J8s-J2s, T7s-T4s, 97s-95s, 86s-84s, 75s-73s, 64s-63s, 53s-52s, 42s+,"
    "32s, AJo-A7o, A5o, KJo-K9o, Q9o+, J9o+, T8o+, 98o, 87o, 76o,"
    "0.5(99, ATs, A5s-A4s, KTs, QTs, J9s, T8s+, 98s, 87s, 76s, 65s, 54s, A6o, A4o, KQo, K8o, 65o)"
)


def button_equity_by_flop() -> dict[Cards, float]:
    """The exact equity of `BUTTON_RAISE` against `BIG_BLIND_CALL` on each of `distinct_flops`, from a stored table.

    >>> equities = button_equity_by_flop()
    >>> max(equities, key=equities.get)
    As Kh 9d
    """
    return dict(zip(distinct_flops(), stored.load("flop_equities")["equity"].tolist(), strict=True))
