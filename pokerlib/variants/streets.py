"""Each variant as data: which cards are dealt on which street."""

import re
from dataclasses import dataclass


@dataclass(frozen=True)
class Street:
    """One round of dealing, which a round of betting follows.

    Each player gets `down` cards face down and then `up` cards face up, or may swap up to `exchange` cards. `shared`
    cards go to the board.
    """

    name: str
    down: int = 0
    up: int = 0
    shared: int = 0
    exchange: int = 0


@dataclass(frozen=True)
class Variant:
    """A game's `name`, and its `streets` in the order in which they are dealt."""

    name: str
    streets: tuple[Street, ...]

    @property
    def most_players(self) -> int:
        """How many can play to the end from one deck, at a table of ten seats."""
        each = sum(street.down + street.up + street.exchange for street in self.streets)
        return min(10, (52 - sum(street.shared for street in self.streets)) // each)


#: The four variants.
VARIANTS = (
    Variant("five-card draw", (Street("the deal", down=5), Street("the draw", exchange=3))),
    Variant(
        "five-card stud",
        (
            Street("second street", down=1, up=1),
            Street("third street", up=1),
            Street("fourth street", up=1),
            Street("fifth street", up=1),
        ),
    ),
    Variant(
        "seven-card stud",
        (
            Street("third street", down=2, up=1),
            Street("fourth street", up=1),
            Street("fifth street", up=1),
            Street("sixth street", up=1),
            Street("seventh street", down=1),
        ),
    ),
    Variant(
        "hold'em",
        (
            Street("hole cards", down=2),
            Street("the flop", shared=3),
            Street("the turn", shared=1),
            Street("the river", shared=1),
        ),
    ),
)


def rules_of(name: str) -> Variant:
    """The rules of one variant, by its name.

    >>> rules_of("Texas Hold'em").streets[1]
    Street(name='the flop', down=0, up=0, shared=3, exchange=0)
    """
    for known in VARIANTS:
        if isinstance(name, str) and _bare(name) == _bare(known.name):
            return known
    names = ", ".join(f'"{known.name}"' for known in VARIANTS)
    raise ValueError(f"{name!r} is not a variant: choose one of {names}")


def _bare(name: str) -> str:
    """A name without the parts that people write in different ways."""
    return re.sub(r"texas|poker|[\W_]", "", name.lower()).replace("5", "five").replace("7", "seven")
