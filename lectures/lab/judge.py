"""How one of a student's functions is tried, and what is said if it fails."""

from __future__ import annotations

import contextlib
import copy
import traceback
from collections.abc import Callable, Iterator, Sequence
from math import exp, isclose
from random import Random
from typing import Any, NamedTuple

from analysis import Points

CASES = 12  # of each step; none is an example from the starter

Function = Callable[..., Any]
Mistakes = dict[str, Function]  # a hint, and the wrong function that earns it


class Failure(NamedTuple):
    given: str
    got: str
    expected: str
    hint: str


def shown(value: object) -> str:
    """Like repr(), with numbers rounded."""
    if isinstance(value, float):
        return f"{value:.7g}"
    if isinstance(value, (list, tuple)):
        inside = ", ".join(map(shown, value[:20]))
        return f"[{inside}]" if isinstance(value, list) else f"({inside})"
    return repr(value)[:200]


def close(got: Any, expected: Any, tolerance: float) -> bool:
    try:
        if isinstance(expected, tuple):
            pairs = zip(got, expected)
            return len(got) == 2 and all(close(a, b, tolerance) for a, b in pairs)
        return isclose(got, expected, rel_tol=tolerance, abs_tol=tolerance / 100)
    except (TypeError, OverflowError):
        return False


def crash_text(error: BaseException, path: str) -> str:
    frames = traceback.extract_tb(error.__traceback__)
    lines = [frame.lineno for frame in frames if frame.filename == path]
    if isinstance(error, SyntaxError):
        return f"{type(error).__name__} on line {error.lineno}: {error.msg}"
    where = f" on line {lines[-1]}" if lines else ""
    return f"{type(error).__name__}{where}: {str(error)[:200]}"


def crash_hint(error: BaseException, general: str) -> str:
    if isinstance(error, OverflowError):
        return (
            "Something grew too large. For a negative z, write sigmoid as "
            "e^z / (1 + e^z), which is the same number. If it is, check your signs."
        )
    if isinstance(error, NameError):
        return "Check that name's spelling, and that you imported or defined it."
    if isinstance(error, IndexError) or "indices must be" in str(error):
        return (
            "A position must be a whole number inside the list: int(share * len(...))."
        )
    if "^" in str(error):
        return "In Python a power is **, and not ^."
    return general


class Step(NamedTuple):
    """A function that must match the reference on inputs it has not seen."""

    reference: Function
    case: Callable[[Random], tuple[Any, ...]]
    tolerance: float
    hint: str  # if no usual mistake matches
    mistakes: Mistakes
    extremes: Sequence[tuple[Any, ...]] = ()

    def failure(self, function: Function, path: str) -> Failure | None:
        rng = Random(0)
        for given in [*(self.case(rng) for _ in range(CASES)), *self.extremes]:
            call = f"{self.reference.__name__}{shown(given)}"
            expected = self.reference(*given)
            try:
                got = function(*copy.deepcopy(given))
            except NotImplementedError:
                raise
            except BaseException as error:
                hint = crash_hint(error, self.hint)
                return Failure(call, crash_text(error, path), shown(expected), hint)
            if not close(got, expected, self.tolerance):
                hint = self.diagnose(given, got, expected)
                return Failure(call, shown(got), shown(expected), hint)
        return None

    def diagnose(self, given: tuple[Any, ...], got: object, expected: object) -> str:
        if got is None:
            return "Nothing came back: end the function with `return`."
        if isinstance(expected, tuple) and close(got, expected[::-1], self.tolerance):
            return "The two values are in the wrong order."
        for hint, mistake in self.mistakes.items():
            with contextlib.suppress(ArithmeticError, ValueError):
                if close(got, mistake(*given), 0.003):
                    return hint
        return self.hint


class Bootstrap:
    """Any way of drawing is right, so watch what `statistic` is given."""

    def failure(self, function: Function, path: str) -> Failure | None:
        for size, draws in ((12, 1000), (25, 400)):
            if failure := self.one_case(function, path, size, draws):
                return failure
        return None

    def one_case(
        self, function: Function, path: str, size: int, draws: int
    ) -> Failure | None:
        rng = Random(size)
        points = [(float(x), 1.0 + x % 3, rng.random()) for x in range(size)]
        samples: list[Points] = []
        values: list[float] = []

        def statistic(sample: Points) -> float:
            samples.append([(x, w, y) for x, w, y in sample])
            values.append(exp(5 * sum(y for _, _, y in samples[-1]) / size))  # skewed
            return values[-1]

        call = f"bootstrap_interval({size} points, statistic, {draws}, rng)"
        try:
            got = function(points[:], statistic, draws, rng)
        except NotImplementedError:
            raise
        except BaseException as error:
            hint = (
                "Give `statistic` a list of points, as from rng.choices(points, k=...)."
            )
            return Failure(
                call, crash_text(error, path), "(low, high)", crash_hint(error, hint)
            )
        for found, expected, hint in self.faults(points, samples, draws):
            return Failure(call, found, expected, hint)
        ordered = sorted(values)
        ends = ordered[round(0.025 * draws)], ordered[-1 - round(0.025 * draws)]
        if fault := self.end_fault(got, ordered):
            return Failure(call, shown(got), f"about {shown(ends)}", fault)
        return None

    def faults(
        self, points: Points, samples: list[Points], draws: int
    ) -> Iterator[tuple[str, str, str]]:
        """What is wrong with the draws: what was found, what was expected, a hint."""
        size = len(points)
        if (
            not draws <= len(samples) <= draws + 1
        ):  # one may be of the points themselves
            hint = "Call `statistic` once on each of `draws` draws."
            yield f"{len(samples)} calls of statistic", f"{draws} calls", hint
        if sizes := {len(sample) for sample in samples} - {size}:
            hint = "Each draw has as many points as the data: k=len(points)."
            yield f"a draw of {min(sizes)} points", f"{size} points", hint
        if all(len(set(sample)) == size for sample in samples):
            yield (
                "every draw holds each point exactly once",
                "some points twice, and some not at all",
                "That is drawing without replacement, so every draw is the same data. "
                "Use rng.choices, and not rng.sample or shuffle.",
            )
        if len({tuple(sample) for sample in samples}) < 0.9 * draws:
            hint = "Draw afresh inside the loop, and do not reseed the generator."
            yield "the same draw again and again", "a new draw each time", hint
        drawn = [point for sample in samples for point in sample]
        for point in points:
            if not 0.7 < drawn.count(point) / draws < 1.3:
                yield (
                    f"point {points.index(point)} drawn {drawn.count(point)} times",
                    f"about {draws} times",
                    "Every point must be equally likely, whatever its place or weight.",
                )

    def end_fault(self, got: Any, ordered: list[float]) -> str | None:
        try:
            low, high = map(float, got)
        except (TypeError, ValueError):
            return "End with `return low, high`."
        if low > high:
            return "Return (low, high), and sort the values before picking the ends."
        below = sum(value < low for value in ordered) / len(ordered)
        above = sum(value > high for value in ordered) / len(ordered)

        def tails_are(share: float) -> bool:
            return abs(below - share) < 0.007 and abs(above - share) < 0.007

        if tails_are(0.025):
            return None
        if tails_are(0.05):
            return "That is a 90% interval. For 95%, cut 2.5% off each end, and not 5%."
        return (
            f"That cuts off {below:.1%} of your values below and {above:.1%} above. "
            "Sort them, and take those 2.5% and 97.5% of the way along."
        )
