"""The time and memory of a command and its workers, on Linux."""

import os
import re
import resource
import subprocess
import tempfile
import threading
import time
from collections.abc import Sequence
from contextlib import suppress
from dataclasses import dataclass, field
from pathlib import Path

import psutil

_SAMPLE_SECONDS = 0.2
_ONE_THREAD = {f"{library}_NUM_THREADS": "1" for library in ("OMP", "OPENBLAS", "MKL", "NUMBA")}


@dataclass
class Timing:
    """`cpu` includes the workers, and `own_cpu` does not. `peaks` is in bytes, by process."""

    clock: float = 0
    cpu: float = 0
    own_cpu: float = 0
    peaks: dict[int, int] = field(default_factory=dict)

    @property
    def memory(self) -> list[int]:
        """The command's peak, and then its children's from the largest down."""
        own, *children = self.peaks.values()
        return [own, *sorted(children, reverse=True)]

    @property
    def megabytes(self) -> str:
        own, *children = (f"{peak / 1e6:,.0f}" for peak in self.memory)
        return f"{own} MB" + (f" (its children {', '.join(children)})" if children else "")


def timed(command: Sequence[object], cores: int = 1) -> Timing:
    allowed, timing, ended = os.sched_getaffinity(0), Timing(), threading.Event()
    with tempfile.TemporaryDirectory() as home, tempfile.TemporaryFile("w+") as errors:
        environment = os.environ | _ONE_THREAD | {"DIFFICULTY_HOME": home}
        environment.pop("PYTHONDONTWRITEBYTECODE", None)  # an installed package has its bytecode
        os.sched_setaffinity(0, sorted(allowed)[-cores:])  # which the child inherits
        cpu, clock = _children_cpu(), time.perf_counter()
        process = subprocess.Popen(
            list(map(str, command)), stdout=subprocess.DEVNULL, stderr=errors, env=environment
        )
        os.sched_setaffinity(0, allowed)
        watcher = threading.Thread(target=_watch, args=[process.pid, timing, ended], daemon=True)
        watcher.start()
        status = process.wait()
        timing.clock, timing.cpu = time.perf_counter() - clock, _children_cpu() - cpu
        ended.set()
        watcher.join()
        if status:
            errors.seek(0)
            raise SystemExit(f"{process.args} ended with status {status}:\n{errors.read()}")
    return timing


def _children_cpu() -> float:
    usage = resource.getrusage(resource.RUSAGE_CHILDREN)
    return usage.ru_utime + usage.ru_stime


def _watch(pid: int, timing: Timing, ended: threading.Event) -> None:
    """The kernel keeps each peak, so only the last moment of a process can be missed."""
    while not ended.is_set():
        with suppress(psutil.Error, OSError):
            command = psutil.Process(pid)
            timing.own_cpu = sum(command.cpu_times()[:2])
            for process in [command, *command.children(recursive=True)]:
                status = Path(f"/proc/{process.pid}/status").read_text()
                if peak := re.search(r"VmHWM:\s*(\d+) kB", status):
                    timing.peaks[process.pid] = int(peak[1]) * 1024
        ended.wait(_SAMPLE_SECONDS)
