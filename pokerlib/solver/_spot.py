"""A spot: everything that defines the game to be solved."""

import dataclasses
import functools
import math
from collections.abc import Mapping
from dataclasses import dataclass
from numbers import Real
from types import MappingProxyType
from typing import Any

import numpy as np

from pokerlib.common import display
from pokerlib.common.checks import number
from pokerlib.deck import Cards, CardsLike, cards
from pokerlib.ranges import Range, RangeLike
from pokerlib.solver._boards import CARD_AS, HAND_AS, Boards, meeting
from pokerlib.solver._lines import ANY_CARD, LineLike, Lock, read_lock, steps
from pokerlib.solver._memory import needed
from pokerlib.solver._sizes import SizesLike, by_street, cap, sizes
from pokerlib.solver._tree import STREETS, Rules, Sizes, Tree, chips

PLAYERS = ("out of position", "in position")


@dataclass(frozen=True, init=False, repr=False)
class Spot(display.Displayed):
    """A heads-up hand of hold'em from the start of the flop, turn or river. A spot never changes.

    `oop` acts first on every street, and each player has `stack` chips behind. `bets` are fractions of the pot, and
    `raises` fractions of the pot after calling. Each is a list, or a dict of lists by "flop", "turn" and "river"; a
    size may also be written "75%", "2/3" or "all-in". `ip_bets` and `ip_raises` give the second player other sizes, on
    the streets that they name. `max_raises` caps the raises on one street, and may be a dict by street too. `locks`
    maps lines to shares, as in `lock`.

    Chips are not rounded, a raise below the legal minimum is lifted to it, a size beyond the stack is all-in, and no
    size is added unasked.

    >>> Spot("Kd 9c 7h 4s 2d", "AA, 33", "QQ", pot=10, stack=100, bets=[1]).street
    'river'
    """

    board: Cards
    oop: Range
    ip: Range
    pot: float
    stack: float
    bets: Mapping[str, Sizes]
    raises: Mapping[str, Sizes]
    max_raises: Mapping[str, int]
    ip_bets: Mapping[str, Sizes]
    ip_raises: Mapping[str, Sizes]
    locks: Mapping[str, Mapping[str, float | Range]]
    _locks: list[Lock] = dataclasses.field(init=False, compare=False)

    def __init__(
        self,
        board: CardsLike,
        oop: RangeLike,
        ip: RangeLike,
        *,
        pot: float,
        stack: float,
        bets: SizesLike,
        raises: SizesLike = (),
        max_raises: int | Mapping[str, int | None] | None = None,
        ip_bets: SizesLike | None = None,
        ip_raises: SizesLike | None = None,
        locks: Mapping[Any, Mapping[str, Any]] | None = None,
    ) -> None:
        board = _named("board", cards, board)
        if not 3 <= len(board) <= 5:
            raise ValueError(f'the board needs 3, 4 or 5 cards, and "{board}" has {len(board)}')
        tables: dict[str, Mapping[str, Any]] = {
            "bets": by_street(bets, "bets", sizes),
            "raises": by_street(raises, "raises", sizes),
            "max_raises": {
                key: most for key, most in by_street(max_raises, "max_raises", cap).items() if most is not None
            },
            "ip_bets": by_street({} if ip_bets is None else ip_bets, "ip_bets", sizes),
            "ip_raises": by_street({} if ip_raises is None else ip_raises, "ip_raises", sizes),
        }
        vars(self).update(
            {name: MappingProxyType(table) for name, table in tables.items()},
            board=board,
            oop=_playable("oop", oop, board),
            ip=_playable("ip", ip, board),
            pot=number(pot, "pot", 1e-6, 1e15),
            stack=number(stack, "stack", 0),
        )
        if not self._weights[0] @ meeting(self._weights[1]):
            raise ValueError("every hand in one range shares a card with every hand in the other: widen one of them")
        self._read_locks({} if locks is None else locks)

    def _read_locks(self, given: Any) -> None:
        if not isinstance(given, Mapping):
            raise ValueError(f'locks must map lines to shares, such as {{"bet 10": {{"fold": 1}}}}, not {given!r}')
        read, plain = [], dict[str, Any]()
        for line, shares in given.items():
            read.append(read_lock(self._tree.root, self.board, line, shares))
            name = ", ".join(read[-1].place.line)
            plain.pop(name, None)
            plain[name] = MappingProxyType(
                {str(k): float(v) if isinstance(v, Real) else Range(v) for k, v in shares.items()}
            )
        vars(self).update(locks=MappingProxyType(plain), _locks=list({lock.place.line: lock for lock in read}.values()))

    @property
    def street(self) -> str:
        """Where the spot starts: "flop", "turn" or "river"."""
        return STREETS[len(self.board) - 3]

    @property
    def memory(self) -> int:
        """The bytes that solving would take, found without taking them."""
        return needed(self._tree, self._boards)

    def replace(self, **changes: Any) -> "Spot":
        """The same spot with some arguments changed."""
        return dataclasses.replace(self, **changes)

    def lock(self, line: LineLike, shares: Mapping[str, "float | RangeLike"]) -> "Spot":
        """The same spot, with the player who acts after `line` held to a strategy.

        Each action's share is a number, for every hand, or a range whose weights say how often each hand takes it.
        If one action is left out, it gets the rest. A hand that is not mentioned stays free. In a line, "any" stands
        for whichever card comes.

        >>> spot = Spot("Kd 9c 7h 4s 2d", "AA, 33", "QQ", pot=10, stack=100, bets=[1])
        >>> list(spot.lock("bet", {"call": 0.25}).lock("", {"bet": "33:0.1"}).locks)
        ['bet 10', '']
        """
        return self.replace(locks={**self.locks, line if isinstance(line, str) else tuple(steps(line)): shares})

    @functools.cached_property
    def _weights(self) -> Any:
        """Both ranges without the board's cards, each scaled to a largest weight of 1."""
        weights = np.array([hands.without(self.board).weights for hands in (self.oop, self.ip)])
        return weights / weights.max(axis=1, keepdims=True)

    @functools.cached_property
    def _tree(self) -> Tree:
        def both(usual: Mapping[str, Sizes], second: Mapping[str, Sizes]) -> Any:
            return tuple(tuple(table.get(street, ()) for street in STREETS) for table in (usual, {**usual, **second}))

        caps = tuple(self.max_raises.get(street, math.inf) for street in STREETS)
        sizings = both(self.bets, self.ip_bets), both(self.raises, self.ip_raises)
        return Tree(Rules(len(self.board) - 3, self.pot, self.stack, *sizings, caps))

    @functools.cached_property
    def _boards(self) -> Boards:
        board, locks = self.board.codes, self._locks
        fixed = [code for lock in locks for code in lock.place.dealt if code != ANY_CARD]
        by_hand = np.vstack([self._weights, *(lock.shares for lock in locks)])
        swaps = [
            swap
            for swap, (card_as, hand_as) in enumerate(zip(CARD_AS, HAND_AS, strict=True))
            if set(card_as[board].tolist()) == set(board.tolist())
            and card_as[fixed].tolist() == fixed
            and np.array_equal(by_hand[:, hand_as], by_hand)
        ]
        return Boards(self._tree, board.tolist(), self._weights, swaps)

    def _markup(self) -> display.Markup:
        def listed(table: Mapping[str, Sizes]) -> str:
            texts = {
                street: ", ".join("all-in" if s == math.inf else f"{chips(100 * s, 3)}%" for s in table.get(street, ()))
                or "none"
                for street in STREETS[len(self.board) - 3 :]
            }
            same = len(set(texts.values())) == 1
            return texts["river"] if same else "; ".join(f"{street} {text}" for street, text in texts.items())

        rows: list[Any] = [("board", self.board), ("pot, stack", f"{chips(self.pot)}, {chips(self.stack)}")]
        for name, hands, bets, raises in (
            (PLAYERS[0], self.oop, self.bets, self.raises),
            (PLAYERS[1], self.ip, {**self.bets, **self.ip_bets}, {**self.raises, **self.ip_raises}),
        ):
            rows += [(name, f"{chips(hands.without(self.board).size)} combinations")]
            rows += [("… bets", listed(bets)), ("… raises", listed(raises))]
        caps = [
            f"{street} {most}" for street, most in self.max_raises.items() if street in STREETS[len(self.board) - 3 :]
        ]
        rows += [("most raises", "; ".join(caps))] * bool(caps)
        return display.table(rows + [("locked", f"after {line}" if line else "at the start") for line in self.locks])

    def __reduce__(self) -> tuple[Any, ...]:
        def thawed(value: Any) -> Any:
            return {key: thawed(inner) for key, inner in value.items()} if isinstance(value, Mapping) else value

        given = {field.name: thawed(getattr(self, field.name)) for field in dataclasses.fields(self) if field.init}
        return functools.partial(Spot, **given), ()

    def __hash__(self) -> int:
        return hash((self.board, self.oop, self.ip, self.pot, self.stack))


def _named(name: str, read: Any, given: Any) -> Any:
    try:
        return read(given)
    except ValueError as error:
        raise ValueError(f"{name}: {error}") from None


def _playable(name: str, given: RangeLike, board: Cards) -> Range:
    hands: Range = _named(f"the {name} range", Range, given)
    if not hands.without(board):
        raise ValueError(f'the {name} range "{hands}" has no hand that can be held on {board}: add one')
    return hands
