"""Where the kernels find their arrays."""

from .results import Layer as Layer
