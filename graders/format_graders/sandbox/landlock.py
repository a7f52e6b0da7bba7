"""Landlock: a process gives up every file but those listed. See landlock(7)."""

import os
import stat
import struct
from collections.abc import Iterable
from functools import cache

from format_graders.sandbox.libc import syscall

# The same on every architecture.
_CREATE_RULESET, _ADD_RULE, _RESTRICT_SELF = 444, 445, 446
_ASK_VERSION = _PATH_BENEATH = 1

_EXECUTE, _WRITE_FILE, _READ_FILE, LIST = 1, 2, 4, 8
_TRUNCATE = 1 << 14
_MAKE_DEVICE = 1 << 6 | 1 << 11
_FILE_RIGHTS = _EXECUTE | _WRITE_FILE | _READ_FILE | _TRUNCATE
READ = _EXECUTE | _READ_FILE | LIST
WRITE = (1 << 15) - 1 & ~_MAKE_DEVICE

Grant = tuple[int, int]
"""An open file or folder, and the rights to it and all beneath."""


@cache
def version() -> int:
    """0 where the kernel has no Landlock."""
    try:
        return syscall(_CREATE_RULESET, None, 0, _ASK_VERSION)
    except OSError:
        return 0


def grants(paths: Iterable[str], rights: int) -> list[Grant]:
    """For those of `paths` that exist. The caller closes them."""
    granted = []
    for path in paths:
        try:
            descriptor = os.open(path, os.O_PATH)
        except OSError:
            continue
        is_folder = stat.S_ISDIR(os.fstat(descriptor).st_mode)
        granted.append((descriptor, rights if is_folder else rights & _FILE_RIGHTS))
    return granted


def close(granted: Iterable[Grant]) -> None:
    for descriptor, _ in granted:
        os.close(descriptor)


def ruleset(granted: Iterable[Grant]) -> int:
    """A descriptor for `restrict`."""
    # Versions 2 and 3 each added a right: to move a file between folders, and to truncate one.
    known = (1 << 12 + min(version(), 3)) - 1
    rules = syscall(_CREATE_RULESET, struct.pack("Q", known), 8, 0)
    for descriptor, rights in granted:
        syscall(_ADD_RULE, rules, _PATH_BENEATH, struct.pack("=Qi", rights & known, descriptor), 0)
    return rules


def restrict(rules: int) -> None:
    """Bind this process and all its descendants, for good."""
    syscall(_RESTRICT_SELF, rules, 0)
    os.close(rules)
