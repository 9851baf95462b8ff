"""The command line imports each command, and the charts, by name."""  # noqa: N999

from PyInstaller.utils import hooks  # type: ignore[import-not-found, import-untyped, unused-ignore]

hiddenimports = [*hooks.collect_submodules("stb_core._cli"), "stb_core.plot"]
