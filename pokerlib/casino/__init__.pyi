from . import craps as craps
from . import mississippi as mississippi
from . import promotion as promotion
from . import ultimate as ultimate
