"""The order of a deal in five-card draw, five-card stud, seven-card stud and Texas hold'em."""

from pokerlib.variants._deal import deal
from pokerlib.variants._step import Step

__all__ = ["Step", "deal"]
