"""From the distribution of one game to that of a whole session, with a bankroll, a goal and a limit on games."""

from pokerlib.sessions._bankroll import bankroll_for
from pokerlib.sessions._payoff_table import payoff_table
from pokerlib.sessions.endings import Session, session

__all__ = ["Session", "bankroll_for", "payoff_table", "session"]
