"""Functions that a suite names as `file.py:name`. The file is relative to the working directory."""

import os
import sys
from collections.abc import Callable
from functools import lru_cache
from types import CodeType, ModuleType
from typing import Any


def split(spec: str) -> tuple[str, str]:
    """The file and the function's name."""
    file, _, name = spec.rpartition(":")
    if not file.endswith(".py") or not name.isidentifier():
        raise ValueError(f"`{spec}` does not name a function: write `file.py:name`")
    return file, name


def load(spec: str) -> Callable[..., Any]:
    """Run the file as a new module, able to import its neighbours, and return the function."""
    file, name = split(spec)
    path = os.path.abspath(file)
    sys.path[:0] = [folder for folder in (os.path.dirname(path), os.getcwd()) if folder not in sys.path]
    module = ModuleType("suite_code")
    module.__file__ = path
    # Data classes and pickle look a module up by its name.
    sys.modules[module.__name__] = module
    with open(path, "rb") as source:
        exec(_compiled(source.read(), file), vars(module))
    function: Callable[..., Any] | None = getattr(module, name, None)
    if not callable(function):
        raise LookupError(f"{file} defines no function called {name}")
    return function


@lru_cache(maxsize=16)
def _compiled(source: bytes, file: str) -> CodeType:
    return compile(source, file, "exec")
