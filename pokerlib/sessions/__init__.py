"""From the distribution of one game to that of a whole session, with a bankroll, a goal and a limit on games."""

from pokerlib.sessions._session import Session, bankroll_for, session
from pokerlib.sessions._typed import payoff_table

__all__ = ["Session", "bankroll_for", "payoff_table", "session"]
