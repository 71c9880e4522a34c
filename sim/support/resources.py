"""The cores and the memory that this process may use, within a container's limits or a service's."""

import math
import os
from collections.abc import Iterator
from pathlib import Path, PurePosixPath

import psutil

_OWN_GROUPS = Path("/proc/self/cgroup")
_MOUNT = Path("/sys/fs/cgroup")


def _groups(controller: str) -> Iterator[Path]:
    """The folders of our control group and of all above it, in cgroup v2 and v1."""
    try:
        lines = _OWN_GROUPS.read_text(errors="replace").splitlines()
    except OSError:
        return
    for line in lines:
        _, controllers, name = line.split(":", 2)
        if not controllers or controller in controllers.split(","):
            group = PurePosixPath(name.lstrip("/"))
            mount = _MOUNT / controller if controllers else _MOUNT
            yield from (mount / folder for folder in (group, *group.parents))


def _numbers_in(*files: Path) -> list[int]:
    """Nothing where there is no such file or no limit, which v2 writes as `max` and v1 as -1."""
    try:
        numbers = [int(word) for file in files for word in file.read_text().split()]
    except (OSError, ValueError):
        return []
    return numbers if all(number > 0 for number in numbers) else []


def usable_cores() -> int:
    cores = len(os.sched_getaffinity(0)) if hasattr(os, "sched_getaffinity") else os.cpu_count() or 1
    for group in _groups("cpu"):
        limit = _numbers_in(group / "cpu.max") or _numbers_in(group / "cpu.cfs_quota_us", group / "cpu.cfs_period_us")
        if len(limit) == 2:
            quota, period = limit
            cores = min(cores, math.ceil(quota / period))
    return cores


def free_memory() -> int:
    free = int(psutil.virtual_memory().available)
    for group in _groups("memory"):
        limit = _numbers_in(group / "memory.max") or _numbers_in(group / "memory.limit_in_bytes")
        free = min([free, *limit])
    return free
