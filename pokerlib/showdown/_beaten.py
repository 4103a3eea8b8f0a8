"""Every holding that beats a hand on a given board, sorted into rows that a person could count."""

from collections import defaultdict
from collections.abc import Collection
from dataclasses import dataclass
from fractions import Fraction
from itertools import combinations

import numpy as np

from pokerlib.common import display
from pokerlib.deck import RANKS, SUIT_NAMES, Card, Cards, CardsLike, cards
from pokerlib.hands import Category, best_hand, strengths
from pokerlib.hands.ladder import SUITED, ladder
from pokerlib.showdown._question import known_hand, read

# Two card codes, the higher first.
_Holding = tuple[int, int]


@dataclass(frozen=True)
class Threat:
    """One row: the hand that the rival `makes`, what they hold in words, and those `holdings`."""

    category: Category
    makes: str
    holds: str
    holdings: tuple[Cards, ...]

    @property
    def count(self) -> int:
        """How many two-card holdings the row covers."""
        return len(self.holdings)


@dataclass(frozen=True, repr=False)
class Threats(display.Displayed):
    """The `rows` that beat a hand, and how many of the rival's `total` holdings it loses to, ties with and beats."""

    rows: tuple[Threat, ...]
    losses: int
    ties: int
    wins: int

    @property
    def total(self) -> int:
        """How many two-card holdings the rival could have."""
        return self.losses + self.ties + self.wins

    def _markup(self) -> display.Markup:
        totals = {"In all, you lose": self.losses, "You tie": self.ties, "You win": self.wins}
        rows: list[tuple[object, str, int]] = [(row.makes, row.holds, row.count) for row in self.rows]
        rows += [(display.Markup(f"<b>{label}</b>", label), "", count) for label, count in totals.items()]
        shown = [[*row, display.percent(Fraction(row[-1], self.total))] for row in rows]
        return display.table(shown, ["Rival's hand", "Hidden cards", f"Ways of {self.total:,}", "Probability"])


def beaten_by(hand: CardsLike, *, board: CardsLike, dead: CardsLike = "") -> Threats:
    """The holdings of one unknown rival that beat `hand` on `board` as it stands. Each is in exactly one row.

    >>> threats = beaten_by("Jc Jd", board="2d 8h 8s Qc Kd")
    >>> threats.rows[0].makes, threats.rows[0].holds, threats.rows[0].count
    ('two pair, queens and eights', 'Q and any except K, Q, 8 or 2', 102)
    >>> threats.losses, threats.ties, threats.total
    (333, 1, 990)
    """
    hole, shared = known_hand(hand), cards(board)
    if len(shared) not in (3, 4, 5):
        raise ValueError(f'comparing hands needs a board of 3, 4 or 5 cards, and "{shared}" has {len(shared)}')
    unseen = (hole + shared + read([hole, "random"], shared, dead).dead).remaining()[::-1]
    pairs: list[_Holding] = list(combinations(unseen.codes.tolist(), 2))
    ranked = strengths(np.column_stack([pairs, np.tile(shared.codes, (len(pairs), 1))]))
    strength_of, mine = dict(zip(pairs, ranked.tolist(), strict=True)), best_hand(hole + shared).strength

    codes, grouped = shared.codes.tolist(), defaultdict(list)
    suit = max(range(4), key=[code % 4 for code in codes].count)
    for pair, strength in strength_of.items():
        if strength > mine:
            grouped[ladder()[strength][0], *_key_cards(pair, strength, codes, suit)].append(pair)
    flushes = {pair for pair, strength in strength_of.items() if ladder()[strength][0] in SUITED}
    flush_ranks = {_ranks(pair) for pair in flushes}

    rows = []
    for key in sorted(grouped, key=lambda key: (key[0], len(key), len(set(key[2:])), strength_of[grouped[key][0]])):
        category, named, members = Category(key[0]), list(key[2:]), grouped[key]
        holdings = tuple(Cards(map(Card, pair)) for pair in members)
        makes = best_hand(holdings[0] + shared).name
        if category is Category.FLUSH:
            losing = [pair for pair in flushes if strength_of[pair] <= mine]
            makes, holds = "a flush", _flush_words(members, losing, suit)
        elif category in SUITED:
            holds = " and ".join([*map(str, map(Card, named)), "any card"][:2])
            if len(named) == 1 and (raising := unseen - {card for holding in holdings for card in holding}):
                holds += f" except {raising}"
        else:
            holds = _rank_words(named, members, {card.code // 4 for card in unseen})
            holds += ", with no flush" * any(_ranks(pair) in flush_ranks for pair in members)
        rows.append(Threat(category, makes, holds, holdings))
    return Threats(tuple(rows), int((ranked > mine).sum()), int((ranked == mine).sum()), int((ranked < mine).sum()))


def _ranks(pair: _Holding) -> tuple[int, int]:
    return pair[0] // 4, pair[1] // 4


def _key_cards(pair: _Holding, strength: int, board: list[int], suit: int) -> tuple[int, ...]:
    """What a holding shares with its row: a number that parts rows of one category, then the ranks or cards to name."""
    category, playing = ladder()[strength]
    (high, low), on_board = _ranks(pair), {code // 4 for code in board}
    if category is Category.FLUSH:
        return (sum(code % 4 == suit for code in pair),)
    if category in SUITED:
        return strength, *(code for code in pair if code % 4 == suit and code // 4 in playing)
    if category is Category.STRAIGHT:
        return strength, *sorted(set(playing) - on_board, reverse=True)
    # If neither card makes a pair, the higher is the kicker that matters.
    return 0, *([rank for rank in (high, low) if rank in on_board or high == low] or [high])


def _rank_words(named: list[int], members: list[_Holding], unseen_ranks: set[int]) -> str:
    if len(named) == 2:
        return f"{_listed(named[:1])} and {_listed(named[1:])}"
    partners = {sum(_ranks(pair)) - named[0] for pair in members}
    others = unseen_ranks - partners
    if len(others) < len(partners):
        return f"{_listed(named)} and " + (f"any except {_listed(others)}" if others else "any card")
    return f"{_listed(named)} and {'one of ' * (len(partners) > 1)}{_listed(partners)}"


def _flush_words(members: list[_Holding], losing: list[_Holding], suit: int) -> str:
    """Between two flushes on one board, the highest suited hole card decides."""

    def suited(pair: _Holding) -> list[int]:
        return [code // 4 for code in pair if code % 4 == suit]

    count, name = len(suited(members[0])), SUIT_NAMES[suit]
    words = f"two {name}" if count == 2 else f"just one {name[:-1]}" if count else f"no {name}"
    if count and any(len(suited(pair)) == count for pair in losing):
        words += f", {'the higher ' * (count == 2)}{_listed({suited(pair)[0] for pair in members})}"
    return words


def _listed(ranks: Collection[int]) -> str:
    *first, last = [RANKS[rank].replace("T", "10") for rank in sorted(ranks, reverse=True)]
    return f"{', '.join(first)} or {last}" if first else last
