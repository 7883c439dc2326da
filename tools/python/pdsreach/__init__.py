"""A model checker for pushdown systems, programs, graphs and recursive mazes.

Begin with `load`, or build a `System`. A search lets other threads run, stops at Ctrl-C, and heeds
`limit`. What is computed from a system keeps to the system as it then was.
"""

from ._core import (
    Answer,
    Closure,
    ConfigSet,
    Folding,
    Grammar,
    Graph,
    Language,
    Maze,
    NodePairs,
    PairAnswer,
    Path,
    Picture,
    Program,
    ProgramAnswer,
    PropertyAnswer,
    ReachAnswer,
    Run,
    Solver,
    StatePairs,
    System,
    WeightedReach,
    WordAnswer,
    __version__,
    load,
    parse,
    replay,
    solve_pair,
)
from ._errors import Error, InputError, InputWarning, Stopped
from ._limits import limit
from ._values import (
    CertificateCheck,
    Configuration,
    Difference,
    Head,
    Merge,
    PathStep,
    Playback,
    ProgramStep,
    Rule,
    Semiring,
    StackEntry,
    Step,
)

__all__ = [
    "Answer",
    "CertificateCheck",
    "Closure",
    "ConfigSet",
    "Configuration",
    "Difference",
    "Error",
    "Folding",
    "Grammar",
    "Graph",
    "Head",
    "InputError",
    "InputWarning",
    "Language",
    "Maze",
    "Merge",
    "NodePairs",
    "PairAnswer",
    "Path",
    "PathStep",
    "Picture",
    "Playback",
    "Program",
    "ProgramAnswer",
    "ProgramStep",
    "PropertyAnswer",
    "ReachAnswer",
    "Rule",
    "Run",
    "Semiring",
    "Solver",
    "StackEntry",
    "StatePairs",
    "Step",
    "Stopped",
    "System",
    "WeightedReach",
    "WordAnswer",
    "__version__",
    "limit",
    "load",
    "parse",
    "replay",
    "solve_pair",
]

# So that tracebacks, help() and pickles name each by its public place.
for _name in __all__:
    if isinstance(globals()[_name], type):
        globals()[_name].__module__ = __name__
