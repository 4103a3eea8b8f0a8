"""Questions that check themselves. A solution notebook defines them through a `Sheet`, and a learner answers on one.

The modules without an underscore are for the teacher's tools, which read the same notebooks and judge by the same keys.
"""

from pokerlib.exercises._sheet import Sheet

__all__ = ["Sheet"]
