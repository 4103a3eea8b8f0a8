"""What `percent=` chooses, in the same forms for a chart as for a table, and how a percentage is then written."""

from collections.abc import Iterable, Sequence
from numbers import Real
from typing import TypeAlias

import numpy as np

from pokerlib.common import display
from pokerlib.dist import Estimate

#: True for the values; "x", "y" or "xy"; or the label of an axis or a column, or a list of labels.
Choice: TypeAlias = bool | str | Iterable[str] | None


def chosen(choice: Choice, name: str, labels: Sequence[str], values: Iterable[int]) -> set[int]:
    """The places in `labels` that the argument `name` picks. "x" is the first, and "y" or True are the `values`."""
    if not isinstance(choice, Iterable):
        return set(values) if choice else set()
    # A column may itself be called "x".
    meanings = {"x": {0}, "y": set(values)}
    for place, label in reversed(list(enumerate(labels))):
        meanings[label] = {place}

    words = list(choice)  # Text falls into its letters, as "xy" should.
    if isinstance(choice, str) and choice and (choice in meanings or not set(choice) <= set(meanings)):
        words = [choice]
    places: set[int] = set()
    for word in words:
        if word not in meanings:
            options = display.in_words([f'"{option}"' for option in meanings if option != ""], "or")
            raise ValueError(f'{name} names "{word}", which is not here: give True, or choose from {options}')
        places |= meanings[word]
    return places


def as_percentage(cell: object) -> object:
    """A number or an `Estimate` as text. Anything else is left as it is."""
    if isinstance(cell, Estimate):
        value, error = repr(Estimate(100 * cell.value, 100 * cell.error)).split(" ± ")
        return f"{value}% ± {error}%"
    if isinstance(cell, Real | np.bool_ | np.ndarray):
        return display.percent(cell)
    return cell
