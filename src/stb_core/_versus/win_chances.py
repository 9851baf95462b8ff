"""Who wins a form, and how often."""

from __future__ import annotations

from collections.abc import Iterable, Sequence

from .._analysis.win_chances import MatchOdds
from .._base.blocks import Progress, check_options, part_of
from .._base.checks import items_of, whole_number
from .._base.errors import OptionError, PolicyError
from .._base.limits import MAX_ASKED_BOARDS, MAX_SEATS, MAX_SIMULATED_GAMES
from .._base.sampling import UpTo
from .._odds.tabulation import tabulate
from .._play.policy import Policy, PolicyLike
from .._play.seeded_dice import check_seed
from .._players.names import as_policy, policy_name
from .._solver.built_in import BuiltInPolicy
from .forms import Form, check_form, check_seats
from .sampling import USUAL_GAMES, Games, Odds
from .seats import sharpness_of
from .solving.choices import Seat, keen_seat
from .solving.links import links_of
from .solving.odds import two_seat_odds
from .solving.solution import cached_tables
from .solving.two_seats import Tables, losing_on_a_miss
from .solving.weights import Weigher, as_alone, by_costs, weighed_everywhere, weighed_in_turn

_USUAL_GAMES = UpTo(USUAL_GAMES)


def win_chances(
    form: Form,
    policies: Iterable[PolicyLike],
    *,
    games: int = _USUAL_GAMES,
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
        games: How many games to play, if the chances are sampled. By default up to 2,000, and
            fewer once every standard error is down to 0.15 points.
        seed: For the dice and the random choices of those games.
        progress: Called as `progress(done, total)` while the work goes on.

    Returns:
        Computed shares for two seats, and for more if all are CPUs that ignore their rivals.
        Otherwise they are sampled and have standard errors, as they do if a policy of your own
        would have to be asked about over 65,536 shared boards.

    Raises:
        GameError: If `form` is no form, doesn't take this many seats, or the seed is wrong.
        PolicyError: If something is no policy, or a policy answers illegally.
        LimitError: If the rules have too many rolls and moves, games under them are too long to
            sample, or `games` is past its limit.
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
    count = whole_number(games, "games", OptionError, 2, limit=MAX_SIMULATED_GAMES)
    seed = check_seed(seed)
    check_options(None, progress)
    asked = [policy for policy in seated if not isinstance(policy, BuiltInPolicy)]
    if len(seated) > 2 or (asked and rules.board_count > MAX_ASKED_BOARDS):
        odds = Games(form, seated).odds(None if games is _USUAL_GAMES else count, seed, progress)
    else:
        for policy in asked:  # This refuses one that draws its own luck.
            tabulate(policy, rules.board(), None)
        odds = _computed(form, seated, progress)
    return MatchOdds(*odds, rules, tuple(map(policy_name, seated)))


def _computed(form: Form, policies: Sequence[Policy], progress: Progress | None) -> Odds:
    tables = None
    if any(sharpness_of(policy, form.rules) is not None for policy in policies):
        tables, progress = cached_tables(form, part_of(progress, 0, 2)), part_of(progress, 1, 2)
    share, tie = two_seat_odds(form, _seats(form, policies, tables), tables, progress)
    share = min(max(share, 0.0), 1.0)
    return Odds((share, 1 - share), (0.0, 0.0), 0, min(max(tie, 0.0), 1.0))


def _seats(form: Form, policies: Sequence[Policy], tables: Tables | None) -> list[Seat]:
    links = links_of(form)

    def weigher(policy: Policy) -> Weigher:
        if (sharpness := sharpness_of(policy, form.rules)) is None or not tables:
            return as_alone(form, policy)
        return by_costs(sharpness, tables.rolling.T, losing_on_a_miss)

    def seat(policy: Policy) -> Seat:
        if (sharpness := sharpness_of(policy, form.rules)) is not None:
            return keen_seat(links, sharpness)
        if form._reopens:
            return weighed_everywhere(links, as_alone(form, policy))
        return weighed_in_turn(links, [as_alone(form, policy)])[0]

    if form._shares_board:
        return weighed_in_turn(links, list(map(weigher, policies)))
    return list(map(seat, policies))
