"""One real agent, summarised, for demos 01 and 02 and the lab.

Claude Opus 4.5 on METR's Time Horizon 1.1 (January 2026), with its 228 tasks
grouped by length. The weights are METR's.
"""

from typing import NamedTuple

from helpers.bands import Band

OPUS = [
    Band(tasks=58, minutes=0.076, weight=0.130, rate=1.000),
    Band(tasks=9, minutes=0.414, weight=0.021, rate=0.956),
    Band(tasks=15, minutes=1.966, weight=0.071, rate=1.000),
    Band(tasks=39, minutes=8.589, weight=0.181, rate=0.906),
    Band(tasks=36, minutes=32.696, weight=0.170, rate=0.927),
    Band(tasks=22, minutes=142.668, weight=0.124, rate=0.454),
    Band(tasks=45, minutes=478.384, weight=0.278, rate=0.453),
    Band(tasks=4, minutes=1319.971, weight=0.026, rate=0.238),
]


class Shares(NamedTuple):
    """Of many tasks: their mean success, and how many give each kind of result."""

    runs: int  # on each task
    success: float
    always: float
    mixed: float
    never: float

    def same(self) -> float:
        return self.always + self.never


# Its tasks within a factor of two of its horizon, of those that it ran four times.
NEAR_THE_HORIZON = Shares(4, 0.471, always=16 / 43, mixed=10 / 43, never=17 / 43)
# What those would show if each had just the chance that its curve gives that length.
IF_ALIKE = Shares(4, 0.467, always=0.054, mixed=0.858, never=0.088)
