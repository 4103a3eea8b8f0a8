"""What every page and export is made from: the assignment, and its keys."""

from collections.abc import Mapping
from dataclasses import dataclass

from poker_companion.grading._marks import figure
from pokerlib.common import pages
from pokerlib.exercises.keys import Key
from pokerlib.exercises.source import Source


@dataclass(frozen=True)
class Assignment:
    source: Source
    #: For the default cards.
    keys: Mapping[str, Key]

    @property
    def name(self) -> str:
        return self.source.name

    @property
    def possible(self) -> float:
        return sum(key.points for key in self.keys.values())

    def render(self, template: str, **values: object) -> str:
        shared = {"assignment": self.name, "possible": self.possible, "figure": figure}
        return pages.render("poker_companion.grading", template, **shared, **values)
