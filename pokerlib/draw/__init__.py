"""Five-card draw: what an exchange of cards can bring, and which exchange is best."""

from pokerlib.draw._exchange import compare, outcomes
from pokerlib.draw._holds import Hold, Holds, chance, holds

__all__ = ["Hold", "Holds", "chance", "compare", "holds", "outcomes"]
