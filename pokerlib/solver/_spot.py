"""A spot: everything that defines the game to be solved."""

import dataclasses
import functools
import math
import re
from collections.abc import Callable, Iterable, Mapping
from dataclasses import dataclass
from numbers import Real
from typing import Any, TypeAlias, TypeVar

import numpy as np
from numpy.typing import NDArray

from pokerlib._engine import solver as engine
from pokerlib._engine.solver_layout import Layout
from pokerlib._engine.suits import CARD_AS, COMBO_AS
from pokerlib.common import display
from pokerlib.common.checks import number, whole
from pokerlib.common.frozen import FrozenDict
from pokerlib.common.typed import read_number
from pokerlib.deck import Cards, CardsLike, cards
from pokerlib.ranges import Range, RangeLike
from pokerlib.ranges.blockers import meeting
from pokerlib.solver._lines import ANY_CARD, LineLike, Lock, Shares, read_lock, steps
from pokerlib.solver.tree import PLAYERS, STREETS, Rules, Sizes, Tree, chips

SizesLike: TypeAlias = float | str | Iterable[float | str] | Mapping[str, float | str | Iterable[float | str]]
Setting = TypeVar("Setting")

_SMALLEST_SIZE = 0.001
# Each would pass for a number, but "$5" means chips and "50 100" means two sizes.
_NOT_ONE_FRACTION = re.compile(r"[$£€]|\d\s+\d")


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
        locks: Mapping[Any, Shares] | None = None,
    ) -> None:
        try:
            board = cards(board)
        except ValueError as error:
            raise ValueError(f"board: {error}") from None
        if not 3 <= len(board) <= 5:
            raise ValueError(f'the board needs 3, 4 or 5 cards, and "{board}" has {len(board)}')
        # The class is frozen, so its fields are set behind its back.
        vars(self).update(
            board=board,
            bets=_by_street(bets, "bets", _sizes),
            raises=_by_street(raises, "raises", _sizes),
            max_raises=_by_street(max_raises, "max_raises", _cap),
            ip_bets=_by_street({} if ip_bets is None else ip_bets, "ip_bets", _sizes),
            ip_raises=_by_street({} if ip_raises is None else ip_raises, "ip_raises", _sizes),
            oop=_playable("oop", oop, board),
            ip=_playable("ip", ip, board),
            pot=number(pot, "pot", 1e-6, 1e15),
            stack=number(stack, "stack", 0),
        )
        if not self._deals:
            raise ValueError("every hand in one range shares a card with every hand in the other: widen one of them")
        self._read_locks({} if locks is None else locks)

    def _read_locks(self, given: Mapping[LineLike, Shares]) -> None:
        if not isinstance(given, Mapping):
            raise ValueError(f'locks must map lines to shares, such as {{"bet 10": {{"fold": 1}}}}, not {given!r}')
        read: dict[str, Lock] = {}
        shown: dict[str, Mapping[str, float | Range]] = {}
        for line, shares in given.items():
            lock = read_lock(self._tree.root, self.board, line, shares)
            name = ", ".join(lock.place.line)
            read[name] = lock
            shown.pop(name, None)  # A line that is locked again moves to the end.
            shown[name] = FrozenDict({str(action): _share(share) for action, share in shares.items()})
        vars(self).update(locks=FrozenDict(shown), _locks=list(read.values()))

    @property
    def street(self) -> str:
        """Where the spot starts: "flop", "turn" or "river"."""
        return STREETS[len(self.board) - 3]

    @property
    def memory(self) -> int:
        """The bytes that solving would take, found without taking them."""
        return engine.memory(self._layout)

    def replace(self, **changes: Any) -> "Spot":
        """The same spot with some arguments changed."""
        return dataclasses.replace(self, **changes)

    def lock(self, line: LineLike, shares: Shares) -> "Spot":
        """The same spot, with the player who acts after `line` held to a strategy.

        Each action's share is a number, for every hand, or a range whose weights say how often each hand takes it.
        If one action is left out, it gets the rest. A hand that is not mentioned stays free. In a line, "any" stands
        for whichever card comes.

        >>> spot = Spot("Kd 9c 7h 4s 2d", "AA, 33", "QQ", pot=10, stack=100, bets=[1])
        >>> list(spot.lock("bet", {"call": 0.25}).lock("", {"bet": "33:0.1"}).locks)
        ['bet 10', '']
        """
        key = line if isinstance(line, str) else tuple(steps(line))
        return self.replace(locks={**self.locks, key: shares})

    @functools.cached_property
    def _weights(self) -> NDArray[np.float64]:
        """Both ranges without the board's cards, each scaled to a largest weight of 1."""
        weights = np.array([hands.without(self.board).weights for hands in (self.oop, self.ip)])
        return weights / weights.max(axis=1, keepdims=True)

    @property
    def _deals(self) -> float:
        """The total weight of the pairs of hands that can meet."""
        return float(self._weights[0] @ meeting(self._weights[1]))

    @functools.cached_property
    def _tree(self) -> Tree:
        def for_each_player(usual: Mapping[str, Sizes], in_position: Mapping[str, Sizes]) -> list[list[Sizes]]:
            return [[sizes.get(street, ()) for street in STREETS] for sizes in (usual, {**usual, **in_position})]

        rules = Rules(
            STREETS.index(self.street),
            self.pot,
            self.stack,
            bets=for_each_player(self.bets, self.ip_bets),
            raises=for_each_player(self.raises, self.ip_raises),
            max_raises=[self.max_raises.get(street, math.inf) for street in STREETS],
        )
        return Tree(rules)

    @functools.cached_property
    def _renamings(self) -> list[int]:
        """The renamings of the suits that leave the board, the ranges and the locks as they are."""
        board = self.board.codes.tolist()
        named = [code for lock in self._locks for code in lock.place.dealt if code != ANY_CARD]
        by_hand = np.vstack([self._weights, *(lock.shares for lock in self._locks)])
        return [
            renaming
            for renaming, (card_as, hand_as) in enumerate(zip(CARD_AS, COMBO_AS, strict=True))
            if set(card_as[board].tolist()) == set(board)
            and card_as[named].tolist() == named
            and np.array_equal(by_hand[:, hand_as], by_hand)
        ]

    @functools.cached_property
    def _layout(self) -> Layout:
        return Layout(self._tree.records(), self.board.codes.tolist(), self._weights > 0, self._renamings)

    def _markup(self) -> display.Markup:
        rules = self._tree.rules
        streets = STREETS[rules.street :]
        rows: list[tuple[str, object]] = [
            ("board", self.board),
            ("pot, stack", f"{chips(self.pot)}, {chips(self.stack)}"),
        ]
        for player, hands in enumerate((self.oop, self.ip)):
            rows.append((PLAYERS[player], f"{chips(hands.without(self.board).size)} combinations"))
            rows.append(("… bets", _listed(streets, rules.bets[player][rules.street :])))
            rows.append(("… raises", _listed(streets, rules.raises[player][rules.street :])))
        caps = [f"{street} {most}" for street, most in self.max_raises.items() if street in streets]
        if caps:
            rows.append(("most raises", "; ".join(caps)))
        for line in self.locks:
            rows.append(("locked", f"after {line}" if line else "at the start"))
        return display.table(rows)

    def __reduce__(self) -> tuple[Callable[[], "Spot"], tuple[()]]:
        given = {field.name: getattr(self, field.name) for field in dataclasses.fields(self) if field.init}
        return functools.partial(Spot, **given), ()

    def __hash__(self) -> int:
        return hash((self.board, self.oop, self.ip, self.pot, self.stack))


def _playable(name: str, given: RangeLike, board: Cards) -> Range:
    try:
        hands = Range(given)
    except ValueError as error:
        raise ValueError(f"the {name} range: {error}") from None
    if not hands.without(board):
        raise ValueError(f'the {name} range "{hands}" has no hand that can be held on {board}: add one')
    return hands


def _by_street(given: object, name: str, read: Callable[[object, str], Setting | None]) -> Mapping[str, Setting]:
    """One setting for every street, or a mapping of some streets to their own. A setting of None is left out."""
    found: dict[str, Setting | None] = {}
    if isinstance(given, Mapping):
        for key, written in given.items():
            street = str(key).strip().lower()
            if street not in STREETS or street in found:
                raise ValueError(f'{name} has the key "{key}": give each of "flop", "turn" and "river" at most once')
            found[street] = read(written, f"{name} on the {street}")
    else:
        found = dict.fromkeys(STREETS, read(given, name))
    in_order = [(street, found.get(street)) for street in STREETS]
    return FrozenDict({street: setting for street, setting in in_order if setting is not None})


def _cap(given: object, name: str) -> int | None:
    return None if given is None else whole(given, name)


def _sizes(given: object, name: str) -> Sizes:
    if isinstance(given, Iterable) and not isinstance(given, str | bytes | Mapping):
        return tuple(sorted({_size(size, name) for size in given}))
    return (_size(given, name),)


def _size(given: object, name: str) -> float:
    if isinstance(given, float) and given == math.inf:
        return math.inf
    if isinstance(given, str) and re.fullmatch(r"all[- ]?in", given.strip().lower()):
        return math.inf
    try:
        if isinstance(given, str) and not _NOT_ONE_FRACTION.search(given):
            return number(read_number(given, commas=False), name, _SMALLEST_SIZE)
        return number(given, name, _SMALLEST_SIZE)
    except ValueError:
        raise ValueError(
            f"{name} has the size {given!r}: give a list of fractions of the pot, each {_SMALLEST_SIZE} or more, "
            'such as [0.5, "75%", "2/3", "all-in"]'
        ) from None


def _share(given: "float | RangeLike") -> float | Range:
    return float(given) if isinstance(given, Real | float) else Range(given)


def _listed(streets: Iterable[str], by_street: list[Sizes]) -> str:
    """The sizes of each street, or only once if they are the same on all."""
    texts = []
    for sizes in by_street:
        words = ["all-in" if size == math.inf else f"{chips(100 * size, 3)}%" for size in sizes]
        texts.append(", ".join(words) or "none")
    if len(set(texts)) == 1:
        return texts[0]
    return "; ".join(f"{street} {text}" for street, text in zip(streets, texts, strict=True))
