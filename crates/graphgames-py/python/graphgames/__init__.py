"""Play and exactly solve games on graphs.

>>> import graphgames
>>> graphgames.solve("arc-kayles", "grid:4x7").grundy
3
"""

from . import _native
from ._census import Group, Row, Summary, batch, merge, summarise
from ._distance import Layers, Vertices, kernel, layers, shell
from ._errors import BudgetError, CertificateError, Error, InputError, NotFoundError, OutOfMemoryError, ResourceError
from ._function import Rule
from ._game import Analysis, Choice, Game, Mistake, Review
from ._graph import Edge, Graph, load
from ._network import Network, Reinforcement, network, reinforce
from ._rulesets import Ruleset, rulesets
from ._sequence import Sequence, sequence
from ._sets import winning_sets
from ._solve import Claim, Solution, solve, verify

__version__ = _native.VERSION

__all__ = [
    "Analysis",
    "BudgetError",
    "CertificateError",
    "Choice",
    "Claim",
    "Edge",
    "Error",
    "Game",
    "Graph",
    "Group",
    "InputError",
    "Layers",
    "Mistake",
    "Network",
    "NotFoundError",
    "OutOfMemoryError",
    "Reinforcement",
    "ResourceError",
    "Review",
    "Row",
    "Rule",
    "Ruleset",
    "Sequence",
    "Solution",
    "Summary",
    "Vertices",
    "batch",
    "kernel",
    "layers",
    "load",
    "merge",
    "network",
    "reinforce",
    "rulesets",
    "sequence",
    "shell",
    "solve",
    "summarise",
    "verify",
    "winning_sets",
]
