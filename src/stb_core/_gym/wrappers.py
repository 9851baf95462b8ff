"""What Gymnasium's wrappers make of one observation or action, outside any episode."""

from __future__ import annotations

from typing import Any

from gymnasium import ActionWrapper, ObservationWrapper, Wrapper, wrappers

from .._base.errors import PolicyError

# These look at earlier steps or at the running episode, so a board alone doesn't settle their work.
_NEED_AN_EPISODE = (
    wrappers.AddRenderObservation,
    wrappers.DelayObservation,
    wrappers.FrameStackObservation,
    wrappers.MaxAndSkipObservation,
    wrappers.StickyAction,
    wrappers.TimeAwareObservation,
)


def translating_wrappers(env: Any) -> tuple[Any, ...]:
    """The wrappers around an environment that change observations or actions, outermost first."""
    found = []
    while isinstance(env, Wrapper):
        name = type(env).__name__
        translates = isinstance(env, ObservationWrapper | ActionWrapper)
        keeps_spaces = (
            env.observation_space == env.env.observation_space
            and env.action_space == env.env.action_space
        )
        if isinstance(env, _NEED_AN_EPISODE):
            raise PolicyError(
                f"the wrapper {name} depends on the episode so far, but a policy sees only the "
                "board and the roll: pass an environment without it"
            )
        if not (translates or keeps_spaces):
            raise PolicyError(
                f"the wrapper {name} changes a space, but a policy can follow only an "
                "ObservationWrapper or an ActionWrapper: make it one, or pass env.unwrapped"
            )
        if translates:
            found.append(env)
        env = env.env
    return tuple(found)


def shown_through(layers: tuple[Any, ...], observation: Any) -> Any:
    """An observation as the agent outside these wrappers sees it."""
    for layer in reversed(layers):
        if isinstance(layer, wrappers.NormalizeObservation) and layer.update_running_mean:
            raise PolicyError(
                "NormalizeObservation would learn from every board that the policy is asked "
                "about: set its update_running_mean to False first"
            )
        if isinstance(layer, ObservationWrapper):
            observation = layer.observation(observation)
    return observation


def passed_through(layers: tuple[Any, ...], action: Any) -> Any:
    """An agent's action as the environment inside these wrappers receives it."""
    for layer in layers:
        if isinstance(layer, ActionWrapper):
            action = layer.action(action)
    return action
