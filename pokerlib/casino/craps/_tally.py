"""What a run of cards does to the Don't Pass bets, with most of the luck taken out.

The machine cannot see faces. So take the *recent* cards: those back to the last seven, or to the start of the count's
window if that is earlier. They fix the point and the count, because a game always opens after a seven. A card in the
next roll is then either one of them come round again, whose face is known, or a stranger, which is equally likely to be
any other card of the shoe. Tallying the chance of each total, rather than the total that came, keeps the mean and
leaves only the luck of which cards come round.
"""

import numpy as np
from numpy.typing import NDArray

from pokerlib._jit import kernel
from pokerlib.casino.craps._rules import POINTS, after

#: Columns of a tally: rolls made, and how many of them were (in expectation) a seven and the point.
ROLLS, SEVENS, MADE = range(3)
#: Rolls at the start of a run that only establish the point and the count.
LEAD_IN = 200

# Faces are looked up modulo this, and the spare places hold 0, so that an impossible face needs no branch.
_PADDED = 16
_NEXT_POINT = np.array(
    [[after(point if point in POINTS else None, total) or 0 for total in range(13)] for point in range(13)], np.uint8
)

Floats = NDArray[np.float64]


def tally(
    order: NDArray[np.uint16], cards: int, values: NDArray[np.int64], window: int, span: int, luck: bool
) -> tuple[Floats, Floats]:
    """Opening rolls by total, and the other rolls by point, count plus `span`, and column. `luck` tallies what came."""
    opening, later = np.zeros(13), np.zeros((13, 2 * span + 1, 3))
    last_dealt, strangers = np.full(cards, -1, np.int64), np.zeros(_PADDED)
    strangers[:6] = cards / 6
    faces = (np.arange(cards) % 6).astype(np.uint8)
    _tally(order, faces, values, window, luck, last_dealt, strangers, opening, later)
    return opening, later[list(POINTS)]


@kernel(fastmath=True)
def _tally(
    order: NDArray[np.uint16],
    faces: NDArray[np.uint8],
    values: NDArray[np.int64],
    window: int,
    luck: bool,
    last_dealt: NDArray[np.int64],
    strangers: Floats,
    opening: Floats,
    later: Floats,
) -> None:
    """`strangers` counts, by face, the cards not dealt at or after the place `recent` in `order`."""
    u = np.uint64
    point, recent, last_seven, unknown = np.uint8(0), 0, 0, float(len(faces))
    for now in range(0, len(order), 2):
        while recent < min(last_seven, now - 2 * window):
            card = order[u(recent)]
            forgotten = last_dealt[card] == recent
            strangers[faces[card]] += forgotten
            unknown += forgotten
            recent += 1
        one, two = order[u(now)], order[u(now + 1)]
        a, b = np.int64(faces[one]), np.int64(faces[two])
        new_a, new_b = last_dealt[one] < recent, last_dealt[two] < recent
        if now >= 2 * LEAD_IN:
            hide_a, hide_b = new_a and not luck, new_b and not luck
            both = hide_a and hide_b
            share = 1 / (unknown * (unknown - 1) if both else unknown if hide_a or hide_b else 1.0)
            seen = b if hide_a else a
            if point == 0:
                if both:
                    for total in range(2, 13):
                        opening[total] += share * _ways(strangers, total)
                elif hide_a or hide_b:
                    for face in range(6):
                        opening[seen + face + 2] += share * strangers[face]
                else:
                    opening[a + b + 2] += 1
            else:
                count = later.shape[1] // 2
                for back in range(now - 2 * window, now, 2):
                    count += values[point, faces[order[u(back)]], faces[order[u(back + 1)]]]
                if both:
                    sevens, made = _ways(strangers, 7), _ways(strangers, point)
                elif hide_a or hide_b:
                    sevens, made = strangers[5 - seen], strangers[(point - 2 - seen) % _PADDED]
                else:
                    sevens, made = 1.0 * (a + b + 2 == 7), 1.0 * (a + b + 2 == point)
                later[point, u(count), ROLLS] += 1
                later[point, u(count), SEVENS] += share * sevens
                later[point, u(count), MADE] += share * made
        strangers[a] -= new_a
        strangers[b] -= new_b
        unknown -= new_a + new_b
        last_dealt[one], last_dealt[two] = now, now + 1
        point = _NEXT_POINT[point, a + b + 2]
        last_seven = now if a + b + 2 == 7 else last_seven


@kernel(fastmath=True)
def _ways(left: Floats, total: int) -> float:
    """The ordered pairs of different cards that make `total`, from `left[face - 1]` cards of each face."""
    ways = (total % 2 - 1) * left[np.uint64(total // 2 - 1)]
    for face in range(6):
        ways += left[face] * left[(total - 2 - face) % _PADDED]
    return ways
