"""What PyInstaller can't see: the modules behind the public names, and the data files."""  # noqa: N999

from PyInstaller.utils import hooks  # type: ignore[import-not-found, import-untyped, unused-ignore]

# These bring large packages with them, so they are bundled only if the program imports them.
_ON_REQUEST = {"__main__", "_cli", "_gym", "_plot", "_pyinstaller", "_tui", "gym", "plot"}

hiddenimports = hooks.collect_submodules(
    "stb_core", lambda name: _ON_REQUEST.isdisjoint(name.split(".")[1:2])
)
# The data include `__init__.pyi`, from which the package reads its public names.
datas = hooks.collect_data_files("stb_core", excludes=["**/__pycache__"])
