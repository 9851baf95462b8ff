"""Who wins a form, and how often."""

from __future__ import annotations

from collections.abc import Iterable, Sequence
from functools import partial
from itertools import count

import numpy as np

from .._analysis.win_chances import MatchOdds
from .._base.blocks import Progress, check_options, part_of
from .._base.checks import items_of, whole_number
from .._base.errors import OptionError, PolicyError
from .._base.limits import MAX_ASKED_BOARDS, MAX_SEATS, MAX_SIMULATED_GAMES
from .._odds.tabulation import tabulate
from .._play.policy import Policy, PolicyLike
from .._play.seeded_dice import check_seed
from .._play.seeded_turn import SeededTurn
from .._players.names import as_policy, policy_name
from .._rules.table import table_of
from .._solver.built_in import BuiltInPolicy
from . import machine
from .flow import Flow, Keen, Seat, Solo
from .forms import Form, check_form, check_seats
from .machine import Position
from .seats import seeded_choice, sharpness_of
from .solving.solution import cached_tables


def win_chances(
    form: Form,
    policies: Iterable[PolicyLike],
    *,
    games: int = 2_000,
    seed: int = 0,
    progress: Progress | None = None,
) -> MatchOdds[float]:
    """The win chance of each seat, one for each policy.

    Hard plays to win this game, against a rival who does the same, and a `Cpu` leans that way by
    its sharpness. Other policies play their own board as they would alone, and in `Canoga` reopen
    only when they can't shut.

    Args:
        form: Such as `versus.Race(rules)`.
        policies: Two or, in `Freeze` and `Race`, up to four. The first starts.
        games: How many games to play, if the chances are sampled.
        seed: For the dice and the random choices of those games.
        progress: Called as `progress(done, total)` while the work goes on.

    Returns:
        For two seats, computed shares. They are sampled, and have standard errors, for more seats,
        and for a policy that would have to be asked about over 65,536 shared boards.

    Raises:
        GameError: If `form` is no form, doesn't take this many seats, or the seed is wrong.
        PolicyError: If something is no policy, or a policy answers illegally.
        LimitError: If the rules have too many rolls and moves, or `games` is past its limit.
        OptionError: If `games` or `progress` can't be used.

    Example:
        >>> import stb_core as stb
        >>> from stb_core import versus
        >>> odds = versus.win_chances(versus.Shared(stb.Rules(9)), [stb.Hard(), stb.Hard()])
        >>> round(odds.shares[0], 6)
        0.504492
    """
    rules = check_form(form).rules
    seated = [as_policy(one) for one in items_of(policies, "policies", PolicyError, MAX_SEATS)]
    check_seats(form, len(seated))
    games = whole_number(games, "games", OptionError, 2, limit=MAX_SIMULATED_GAMES)
    seed = check_seed(seed)
    check_options(None, progress)
    about = rules, tuple(map(policy_name, seated))
    sharpnesses = [sharpness_of(policy, rules) for policy in seated]
    if len(seated) == 2 and any(one is not None for one in sharpnesses):
        cached_tables(form, part_of(progress, 0, 2))
        progress = part_of(progress, 1, 2)
    if len(seated) == 2 and (rules.board_count <= MAX_ASKED_BOARDS or None not in sharpnesses):
        seats = list(map(partial(_seat, form), seated, sharpnesses))
        first, second, tie = Flow(form, seats).odds(progress)
        return MatchOdds((first + tie / 2, second + tie / 2), (0.0, 0.0), 0, tie, *about)
    sums, squares = np.zeros((2, len(seated) + 1))
    for game in range(games):
        end = _played(form, seated, seed, game)
        result = np.array([*map(end.share, range(len(seated))), len(end.winners) > 1])
        sums, squares = sums + result, squares + result**2
        if progress:
            progress(game + 1, games)
    *shares, tie = (sums / games).tolist()
    errors = np.sqrt((squares / games - (sums / games) ** 2).clip(0) / (games - 1))
    return MatchOdds(tuple(shares), tuple(errors[:-1].tolist()), games, tie, *about)


def _seat(form: Form, policy: Policy, sharpness: float | None) -> Seat:
    if sharpness is not None:
        return Keen(cached_tables(form), sharpness)
    if not isinstance(policy, BuiltInPolicy):  # Refuses one that draws its own luck.
        tabulate(policy, form.rules.board(), None)
    return Solo(form, policy)


def _played(form: Form, policies: Sequence[Policy], seed: int, game: int) -> Position:
    position, table = machine.start(form, len(policies)), table_of(form.rules)
    rolls = [count() for _ in policies]
    while not position.winners:
        seat = position.seat
        luck, number = SeededTurn(seed, game, seat), next(rolls[seat])
        choose = partial(seeded_choice, policies[seat], form, position, luck=luck, number=number)
        position = machine.after(form, position, choose(luck.roll(table, number, choose(None))))
    return position
