"""METR's published time horizons, in minutes. Real figures, stated here once.

Source: METR, Time Horizon 1.1, https://metr.org/assets/benchmark_results_1_1.yaml
Edition "2026-01" is that of 29 January 2026 (penalty 0.1). Edition "2026-03" is the fit as
corrected on 3 March 2026 (penalty 0.00001), for agents released by February 2026, less
GPT-5.3-Codex, which is not on the frontier.

The first three agents ran on suite 1.0, so they get no 80% horizon here. Their corrected values
are from later copies of METR's file; early March copies still carry the January ones.
"""
from __future__ import annotations

from typing import NamedTuple


class Published(NamedTuple):
    name: str
    released: str
    january: float | None  # 50% horizon
    march: float  # 50% horizon
    march_80: float | None


AGENTS = (
    Published("GPT-2", "2019-02-14", 0.039762, 0.053778, None),
    Published("GPT-3", "2020-05-28", 0.148793, 0.144057, None),
    Published("GPT-3.5", "2022-03-15", 0.604245, 0.599247, None),
    Published("GPT-4 0314", "2023-03-14", 3.52451, 3.98743, 0.889561),
    Published("GPT-4 1106", "2023-11-06", 3.60958, 4.04496, 0.783032),
    Published("Claude 3 Opus", "2024-03-04", 3.5754, 3.95226, 0.638973),
    Published("GPT-4 Turbo", "2024-04-09", 3.22516, 3.73279, 0.927933),
    Published("GPT-4o", "2024-05-13", 6.40447, 6.9912, 1.26701),
    Published("Claude 3.5 Sonnet (Old)", "2024-06-20", 10.7716, 11.3954, 1.67176),
    Published("o1-preview", "2024-09-12", 19.3951, 20.3266, 4.42054),
    Published("Claude 3.5 Sonnet (New)", "2024-10-22", 19.7762, 20.5229, 2.59568),
    Published("o1", "2024-12-05", 37.9375, 38.8316, 7.09012),
    Published("Claude 3.7 Sonnet", "2025-02-24", 59.7638, 60.3889, 12.0918),
    Published("o3", "2025-04-16", 120.73, 119.733, 29.9816),
    Published("Claude 4 Opus", "2025-05-22", 101.183, 100.366, 20.4298),
    Published("Claude 4.1 Opus", "2025-08-05", None, 100.472, 23.4558),
    Published("GPT-5", "2025-08-07", 213.954, 203.013, 38.3124),
    Published("Gemini 3 Pro", "2025-11-18", None, 224.326, 54.1428),
    Published("GPT-5.1-Codex-Max", "2025-11-19", None, 223.715, 50.6325),
    Published("Claude Opus 4.5", "2025-11-24", 320.422, 292.995, 49.4306),
    Published("GPT-5.2", "2025-12-11", None, 352.249, 66.0026),
    Published("Claude Opus 4.6", "2026-02-05", None, 718.807, 69.8746),
)

EDITIONS = {"2026-01": {a.name: (a.released, a.january) for a in AGENTS if a.january},
            "2026-03": {a.name: (a.released, a.march) for a in AGENTS}}
RATIOS = {a.name: a.march / a.march_80 for a in AGENTS if a.march_80}  # 50% over 80% horizon
