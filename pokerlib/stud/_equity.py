"""The two public questions, and the checks that they share."""

from collections.abc import Sequence

from pokerlib.common import display
from pokerlib.common.checks import whole
from pokerlib.deck import Cards, CardsLike, cards
from pokerlib.showdown._result import Showdown, SimulatedShowdown
from pokerlib.showdown._simulate import MOST_TRIALS
from pokerlib.stud._count import count_winners, seconds
from pokerlib.stud._simulate import sample_winners

_MOST_SECONDS = 60


def equity(*hands: CardsLike, size: int = 7, dead: CardsLike = "") -> Showdown:
    """Each player's exact chances when every hand is filled up to `size` cards, 5 or 7, and nobody folds.

    Give the cards that you know of each hand: the rest, face down or still to come, are unknown. "random" or "" is a
    hand of which nothing is known. `dead` cards were seen elsewhere, such as in a folded hand. A count that would take
    over about a minute is refused: use `simulate_equity` for it.

    >>> equity("Ah Kd 9c 9s 4h", "8s Qd 7h 2c", size=5).win[0]
    Fraction(40, 43)
    """
    known, size, unseen = _read(hands, size, dead)
    missing = [size - len(hand) for hand in known]
    if seconds(missing, len(unseen)) > _MOST_SECONDS:
        raise ValueError(
            f"counting every deal of {' + '.join(map(str, missing))} unknown cards would take over a minute: "
            "give more cards, or call pk.stud.simulate_equity with the same arguments"
        )
    return Showdown.from_tally(count_winners(known, size, unseen), _drawn(known, size))


def simulate_equity(
    *hands: CardsLike, size: int = 7, dead: CardsLike = "", trials: int = 1_000_000, seed: int | None = None
) -> SimulatedShowdown:
    """The chances that `equity` counts, estimated from `trials` random deals: an `Estimate` for each player.

    >>> guess = simulate_equity("Ah Kd 9c 9s 4h", "8s Qd 7h 2c", size=5, trials=10_000, seed=1)[0]
    >>> abs(guess.value - 40 / 43) < 4 * guess.error
    True
    """
    known, size, unseen = _read(hands, size, dead)
    tally = sample_winners(known, size, unseen, whole(trials, "trials", 1, MOST_TRIALS), seed)
    return SimulatedShowdown.from_tally(tally, _drawn(known, size))


def _read(hands: Sequence[CardsLike], size: int, dead: CardsLike) -> tuple[list[Cards], int, Cards]:
    if size not in (5, 7):
        raise ValueError(f"size is the number of cards in a finished hand, 5 or 7, not {size!r}")
    if len(hands) < 2:
        raise ValueError(f'give two or more hands as separate arguments, such as "Ah Kd 9c", "Qs", not {list(hands)}')
    known = [cards("" if isinstance(hand, str) and hand.strip().lower() == "random" else hand) for hand in hands]
    gone = cards(dead)
    unseen = Cards([*known, gone]).remaining()
    for hand in known:
        if len(hand) > size:
            raise ValueError(f'"{hand}" has {len(hand)} cards, but size is {size}: remove some, or change size')
    if len(known) * size + len(gone) > 52:
        raise ValueError(
            f"{len(known)} hands of {size} cards and {len(gone)} dead cards are more than the deck's 52: "
            "give fewer hands or fewer dead cards"
        )
    return known, int(size), unseen


def _drawn(hands: Sequence[Cards], size: int) -> list[display.Markup]:
    """Each hand, with a card's back for every unknown card."""
    return [
        display.Markup(
            hand._repr_html_() + display.card(None) * (size - len(hand)),
            " ".join([*map(str, hand), *["??"] * (size - len(hand))]),
        )
        for hand in hands
    ]
