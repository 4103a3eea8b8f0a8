"""Questions that check themselves. A solution notebook defines them through a `Sheet`, and a learner answers on one."""

from pokerlib.exercises._sheet import Sheet

__all__ = ["Sheet"]
