"""Figures for hold'em: how equity moves as the board is dealt."""

from typing import Any

import numpy as np

from pokerlib.common import display
from pokerlib.deck import SUITS, Cards, CardsLike, cards
from pokerlib.dist import Estimate
from pokerlib.plots._figure import Chart, as_percent, chart, literal
from pokerlib.showdown import by_street, equity
from pokerlib.showdown._exact import MOST_SECONDS, seconds
from pokerlib.showdown._question import Player, known_hand, read

__all__ = ["next_card", "streets"]

_MARKERS = "osD^vPX<>"
_FACES = ("2", "3", "4", "5", "6", "7", "8", "9", "10", "J", "Q", "K", "A")


def _symbols(shown: object) -> str:
    if isinstance(shown, Cards):
        return " ".join(_FACES[card.code // 4] + display.SUIT_SYMBOLS[card.code % 4] for card in shown)
    return str(shown)


def _whole_percent(share: float) -> str:
    """0 and 100 are kept for what is certain."""
    if np.isnan(share):
        return "–"
    return "<1" if 0 < share < 0.01 else ">99" if 0.99 < share < 1 else f"{100 * share:.0f}"


def streets(*players: Player, board: CardsLike, title: str = "Each street moves the equities") -> Chart:
    """Each player's equity street by street, as television shows it. An estimate has bars of two standard errors."""
    results, dealt = by_street(*players, board=board), cards(board)
    names = [_symbols(name) for name in results["Pre-flop"].players]
    new_cards = (dealt[:0], dealt[:3], dealt[3:4], dealt[4:])
    labels = [f"{street}\n{_symbols(new)}" for street, new in zip(results, new_cards, strict=False)]
    paths: list[Any] = list(zip(*(result.equity for result in results.values()), strict=True))

    def words(share: Any) -> str:
        return f"{share:.1%}" if isinstance(share, Estimate) else f"{float(share):.1%}"

    facts = "; ".join(f"{name}: {', '.join(map(words, path))}" for name, path in zip(names, paths, strict=True))
    with chart(literal(title), f"{title}. Line chart of equity at {', '.join(results)}. {facts}.") as (result, axes):
        for name, path, marker in zip(names, paths, _MARKERS, strict=False):
            values = [share.value if isinstance(share, Estimate) else float(share) for share in path]
            bars = [2 * share.error if isinstance(share, Estimate) else 0 for share in path]
            axes.errorbar(labels, values, bars if any(bars) else None, marker=marker, label=name, clip_on=False)
        axes.set(xlabel="street, and the cards that it brought", ylabel="equity", ylim=(0, 1))
        as_percent(axes.yaxis)
        axes.grid(axis="y")
        result.figure.legend(loc="outside right center")
    return result


def next_card(hand: CardsLike, *rivals: Player, board: CardsLike, title: str = "Equity after each next card") -> Chart:
    """The exact equity of `hand` after each card that could follow a flop or a turn, laid out as the deck."""
    hole, dealt = known_hand(hand), cards(board)
    if len(dealt) not in (3, 4):
        raise ValueError(f'a next card needs a board of 3 or 4 cards, and "{dealt}" has {len(dealt)}')
    if 47 * seconds(read((hole, *rivals), dealt, "")) > MOST_SECONDS:
        raise ValueError("there are too many deals to count for every next card: give fewer or narrower rivals")
    now = equity(hole, *rivals, board=dealt)
    grid = np.full((4, 13), np.nan)
    for card in (hole + dealt).remaining():
        try:
            grid[SUITS.index(card.suit), card.rank - 2] = equity(hole, *rivals, board=dealt + card).equity[0]
        except ValueError:  # The question has been checked, so this card can only be one that a rival must hold.
            continue
    alt = (
        f"{title}. A grid of the deck, by suit and rank, showing the equity of {hole} after each next card. It runs "
        f"from {np.nanmin(grid):.0%} to {np.nanmax(grid):.0%}; before the card it is {float(now.equity[0]):.0%}."
    )
    with chart(literal(title), alt, size=(7.5, 3.1)) as (result, axes):
        image = axes.imshow(grid, cmap="Blues", vmin=0, vmax=1, aspect="auto")
        for (suit, rank), share in np.ndenumerate(grid):
            axes.text(
                rank, suit, _whole_percent(share), ha="center", va="center", color="white" if share > 0.55 else "black"
            )
        axes.set_xticks(range(13), _FACES)
        axes.set_yticks(range(4), list(display.SUIT_SYMBOLS), fontsize=15)
        axes.set(xlabel="rank of the next card (a dash is a card already out)", ylabel="suit")
        as_percent(result.figure.colorbar(image, label=f"equity of {_symbols(hole)}", pad=0.02).ax.yaxis)
    return result
