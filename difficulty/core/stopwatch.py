"""The time that each stage of a job takes."""

import time


class Stopwatch:
    def __init__(self) -> None:
        self.seconds: dict[str, float] = {}
        self._last = time.perf_counter()

    def lap(self, stage: str) -> None:
        """Book the time since the last lap to this stage."""
        now = time.perf_counter()
        self.seconds[stage] = round(now - self._last, 1)
        self._last = now
