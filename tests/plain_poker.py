"""An obvious, slow evaluator that shares nothing with the library's."""

from collections import Counter
from itertools import combinations

SHAPES = {(4, 1): 7, (3, 2): 6, (3, 1, 1): 3, (2, 2, 1): 2, (2, 1, 1, 1): 1}


def five(codes):
    """A tuple that orders five-card hands. Its first item is the category, 0 to 9."""
    repeats = Counter([code // 4 for code in codes])
    ranks = sorted(repeats, key=lambda rank: (repeats[rank], rank), reverse=True)
    if len(ranks) < 5:
        return SHAPES[tuple([repeats[rank] for rank in ranks])], *ranks
    if ranks == [12, 3, 2, 1, 0]:
        ranks = [3, 2, 1, 0, -1]
    straight, flush = ranks[0] - ranks[4] == 4, len({code % 4 for code in codes}) == 1
    if straight and flush:
        return (9 if ranks[0] == 12 else 8), *ranks
    return (5 if flush else 4 if straight else 0), *ranks


def best(codes):
    return max(map(five, combinations(codes, 5)))
