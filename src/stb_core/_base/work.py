"""What each step of work costs, for every choice of a method or a back end, and every refusal.

The unit is about a nanosecond of one core: a link of a turn's graph, solved in a kernel. Work is
estimated from the question alone, before it is done, so a question always gets the same method.
"""

SECOND = 10**9
PATIENCE = 100 * SECOND
"""The most to spend on work that the caller didn't size: about a minute on a quick machine."""

LOADING_NUMPY = SECOND // 4
LOADING_NUMBA = SECOND

# In NumPy, whatever a kernel could do instead
NUMPY_LINK = 10
"""A link for one goal, or a mask for one study."""
NUMPY_NEW_LINK = 150
"""Building a link, and solving it."""
NUMPY_FIT = 20
"""Testing a word of moves on a board."""
NUMPY_ROLL = 200
"""Choosing the move for a roll on a board."""
NUMPY_STATE = 1_000
"""A state in a study's search."""
NUMPY_TURN = 3_000
NUMPY_DIE = 30
"""A seeded die, among many."""
NUMPY_PASS = 80_000
"""A layer of a graph, or a roll of a batch of turns, however small."""
NUMPY_STEP, NUMPY_CALLS = 3, 10_000
"""A step of a chain, and a layer."""
NUMPY_SPREAD = 3_000_000
"""Following a plan through the smallest box."""
NUMPY_COMPARED = 10_000_000
"""A small rule set in `compare`."""

# In kernels
KERNEL_ROLL = 10

# In Python
EXACT_LINK = 1_000
ASKED_ROLL = 3_000
"""Asking one of the library's own policies about a roll on a board."""
STEPPED_ROLL = 20_000
STEPPED_TURN = 400_000
"""Asking a policy through one turn, roll by roll."""

# In matches, each measured against the compiled solver on the standard box
MATCH_STEP = 250
"""One score of one position."""
MATCH_CELL = 5
"""One number in a pass over an array."""
MATCH_STAGE = 300_000
"""Stepping a batch of games once, however few they are."""
MATCH_PASS = 100_000
"""Likewise for each rival and round, when Hard estimates."""
ASKED_LINK = 25_000
"""Asking a policy about every board and roll, for each link."""
