"""Shut the Box for Gymnasium, from the extra `gym`.

env = gymnasium.make("stb_core.gym:ShutTheBox-v0", rules="1-12", goal="shut")
"""

from ._base.errors import needing_extra as _needing_extra

with _needing_extra("gym"):
    from gymnasium import register as _register

    from ._gym.agent import AgentPolicy
    from ._gym.environment import ShutTheBoxEnv

__all__ = ["AgentPolicy", "ShutTheBoxEnv"]

# The version rises whenever the spaces, the rewards or the dice change.
_register("ShutTheBox-v0", entry_point=f"{__name__}:ShutTheBoxEnv")
