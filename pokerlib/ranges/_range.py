"""The range itself: a weight for each of the 1,326 two-card combinations."""

import decimal
import math
from collections.abc import Callable, Iterable, Iterator, Mapping
from html import escape
from typing import Any, TypeAlias

import numpy as np
from numpy.typing import NDArray

from pokerlib.common import display
from pokerlib.common.checks import number
from pokerlib.deck import DECK, Card, Cards, CardsLike, cards
from pokerlib.ranges._breakdown import Breakdown, classify
from pokerlib.ranges._reader import is_card, read
from pokerlib.ranges._terms import refuse, top
from pokerlib.ranges._writer import write
from pokerlib.ranges.grid import CELLS, COMBOS, NAMES, SIZES, cell_sums, frozen, holding

RangeLike: TypeAlias = "Range | str | Mapping[str, float] | Iterable[Any]"
_DECIMAL = decimal.Context(prec=40)


class Range:
    """The hands that a player may hold, each with a weight from 0 to 1. A range never changes.

    Give text, a list of texts, a mapping of text to weight, 1,326 weights in the order of `COMBOS`, or a 13 × 13 grid.
    ``|`` keeps the larger weight of each hand, ``&`` the smaller, ``-`` subtracts, ``~`` gives the rest of the hands,
    ``<=`` asks whether one range lies within another, and ``* 0.5`` halves every weight.

    >>> strong = Range("AA, KK, QQ, AKs:0.5")
    >>> strong, strong.size
    (Range("QQ+, AKs:0.5"), 20.0)
    >>> strong - "KK" | "AQ"
    Range("AA, QQ, AKs:0.5, AQ")
    """

    __slots__ = ("_weights",)
    _weights: NDArray[np.float64]
    __array_ufunc__ = None  # So that a numpy number times a range comes to `__rmul__`.

    def __init__(self, hands: RangeLike = "") -> None:
        self._weights = hands._weights if isinstance(hands, Range) else frozen(_weights_of(hands))

    @classmethod
    def top(cls, percent: float) -> "Range":
        """The best `percent` in 100 of hands by exact equity against a random hand, to the nearest whole class."""
        return cls(top(number(percent, "percent", 0, 100)))

    @property
    def weights(self) -> NDArray[np.float64]:
        """The 1,326 weights, in the order of `COMBOS`. Read-only."""
        return self._weights

    @property
    def size(self) -> float:
        """The number of combinations, each counted by its weight. `len` counts each as one."""
        return math.fsum(self._weights.tolist())

    @property
    def share(self) -> float:
        """The size as a fraction of all 1,326 combinations."""
        return self.size / 1326

    @property
    def grid(self) -> NDArray[np.float64]:
        """The mean weight of each class, 13 × 13, with aces first and suited hands above the diagonal."""
        return (cell_sums(self._weights) / SIZES).reshape(13, 13)

    def weight(self, hand: CardsLike) -> float:
        """The weight of a combination such as "AhJh", or the mean weight of a class such as "AJs"."""
        own = self._weights[_named(hand)]
        return float(own[0] if (own == own[0]).all() else own.mean())

    def chance(self, hands: RangeLike) -> float:
        """The probability that a hand from this range is one of `hands`.

        >>> Range("QQ+").without("Ah").chance("AA")
        0.2
        """
        if not self:
            raise ValueError("an empty range gives no hand a chance: add a hand to it")
        return self.reweight(hands).size / self.size

    def without(self, seen: CardsLike) -> "Range":
        """What is left when the `seen` cards are known to be somewhere else."""
        return Range(np.where(holding(cards(seen)), 0, self._weights))

    def reweight(self, likelihood: "RangeLike | Callable[[Cards], float]") -> "Range":
        """The range after an action, by Bayes' rule: each weight times the chance that the hand takes that action.

        The chances are a range, in any of its forms, or a function of the two cards. `chance` does the dividing.

        >>> Range("QQ+").reweight("AA:0.1, KK:0.5")
        Range("AA:0.1, KK:0.5")
        """
        if callable(likelihood):
            chances = np.zeros(1326)
            for at, hand in zip(np.flatnonzero(self._weights), self, strict=True):
                chance = likelihood(hand)
                chance = int(chance) if isinstance(chance, bool | np.bool_) else chance
                chances[at] = number(chance, f"the likelihood for {hand}", 0, 1)
            likelihood = chances
        return self._in_decimal(_DECIMAL.multiply, Range(likelihood))

    def breakdown(self, board: CardsLike, dead: CardsLike = "") -> "Breakdown[Range]":
        """The range split into made hands and draws, on a board of three to five cards.

        >>> Range("TT+, AKs").breakdown("Th 9c 5h").made["overpair"]
        Range("JJ+")
        """
        board = cards(board)
        live = self.without(board + dead)
        made, draws = ({name: Range(live._weights * mask) for name, mask in masks.items()} for masks in classify(board))
        return Breakdown(board, live.size, made, draws)

    def items(self) -> Iterator[tuple[Cards, float]]:
        """Each combination that is in the range, with its weight."""
        return zip(self, self._weights[self._weights > 0].tolist(), strict=True)

    def _in_decimal(self, operation: Callable[..., decimal.Decimal], other: "Range") -> "Range":
        """Work in the decimals that people typed, so that 1 − 0.7 is written 0.3 and not 0.30000000000000004."""
        pairs = list(zip(self._weights.tolist(), other._weights.tolist(), strict=True))
        results = {pair: float(operation(*(decimal.Decimal(repr(w)) for w in pair))) for pair in set(pairs)}
        return Range(np.maximum([results[pair] for pair in pairs], 0))

    def __or__(self, other: RangeLike) -> "Range":
        return Range(np.maximum(self._weights, Range(other)._weights))

    def __and__(self, other: RangeLike) -> "Range":
        return Range(np.minimum(self._weights, Range(other)._weights))

    def __sub__(self, other: RangeLike) -> "Range":
        return self._in_decimal(_DECIMAL.subtract, Range(other))

    def __rsub__(self, other: RangeLike) -> "Range":
        return Range(other) - self

    def __invert__(self) -> "Range":
        return Range("random") - self

    def __mul__(self, factor: float) -> "Range":
        return self.reweight(np.full(1326, number(factor, "the factor for a range's weights", 0, 1)))

    __ror__, __rand__, __rmul__ = __or__, __and__, __mul__

    def __le__(self, other: RangeLike) -> bool:
        return bool((self._weights <= Range(other)._weights).all())

    def __ge__(self, other: RangeLike) -> bool:
        return Range(other) <= self

    def __eq__(self, other: object) -> bool:
        return np.array_equal(self._weights, other._weights) if isinstance(other, Range) else NotImplemented

    def __hash__(self) -> int:
        return hash(self._weights.tobytes())

    def __len__(self) -> int:
        return int(np.count_nonzero(self._weights))

    def __iter__(self) -> Iterator[Cards]:
        return (Cards([DECK[high], DECK[low]]) for low, high in COMBOS[self._weights > 0].tolist())

    def __contains__(self, hand: CardsLike) -> bool:
        return bool(self._weights[_named(hand)].all())

    def __reduce__(self) -> tuple[type, tuple[NDArray[np.float64]]]:
        return Range, (self._weights,)

    def __str__(self) -> str:
        return write(self._weights)

    def __repr__(self) -> str:
        return f'Range("{self}")'

    def _repr_html_(self) -> str:
        text = str(self) or "no hands"
        shown = text if len(text) <= 600 else text[: text.rindex(",", 0, 600)] + ", …"
        count = f"{round(self.size, 2):,g} of 1,326 combinations, {display.percent(self.share)}"
        return f"<code>{escape(shown)}</code> ({count})"


def _named(hand: CardsLike) -> NDArray[np.bool_]:
    text = hand if isinstance(hand, str) else str(cards(hand))
    named = read(text) > 0
    if not named.any():
        raise refuse(text, 'names no hand: give two cards such as "AhJh", or a class such as "AJs"')
    return named


def _weights_of(given: Any) -> NDArray[np.float64]:
    if isinstance(given, str | Cards):
        if isinstance(given, Cards) and len(given) != 2:
            raise refuse(str(given), "is not a starting hand: give two cards")
        return read(str(given))
    if isinstance(given, Mapping):
        weighted = ((hands, number(weight, f'the weight of "{hands}"', 0, 1)) for hands, weight in given.items())
        return read(", ".join(f"{weight + 0.0!r}({hands})" for hands, weight in weighted))
    if isinstance(given, Iterable) and not isinstance(given, np.ndarray | bytes):
        given = list(given)
        if all(isinstance(part, str | Card | Cards) for part in given):
            two_cards = len(given) == 2 and all(is_card(str(part)) for part in given)
            return read((" " if two_cards else ", ").join(map(str, given)))
    try:
        array = np.asarray(given)
        weights = array.astype(float) if array.dtype.kind in "biufO" else None
    except (TypeError, ValueError, OverflowError):
        weights = None
    if weights is None or weights.shape not in ((1326,), (13, 13)):
        raise refuse(repr(given), 'is not a range: give text such as "QQ+, AKs", 1,326 weights or a 13 × 13 grid')
    weights = weights if weights.ndim == 1 else weights.ravel()[CELLS]
    for at in np.flatnonzero(~((weights >= 0) & (weights <= 1))):
        raise ValueError(f"the weight of {NAMES[at]} is {weights[at]}: give a number from 0 to 1")
    return weights + 0.0  # Turns −0.0 into 0.0, so that equal ranges hash alike.
