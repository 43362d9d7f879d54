"""Try each of a student's functions, so that one slip costs one step."""

from __future__ import annotations

import contextlib
import itertools
import time
from collections.abc import Callable, Iterator, Sequence
from math import isfinite
from typing import Any

import analysis
import reference
from judge import Crash, Failure, Function
from loading import Script, crash_of, written_id
from marks import FAILS, NOT_MARKED, PASSES, TO_DO, Marks, NotMarked
from steps import STEPS
from watch import Watch

from helpers.formats import as_typed

INTERVAL_TIMES = 25  # its thousand fits may take this many times as long as a call
WRONG_TIMES = 3  # or this many, if they rest on a step that fails
FITTING = ("sigmoid", "log_likelihood", "newton_step", "fit")


class Submission(Script):
    def __init__(self, path: str, watch: Watch) -> None:
        super().__init__(path, watch)
        self.marks = Marks(path, notes=self.notes)
        self.returned: dict[str, object] = {}  # each step's latest answer

    def guarded(self, function: Function, job: str, times: int = 1) -> Function:
        """The function, with each call watched, and any error put into words."""
        calls = itertools.count()

        def call(*given: Any) -> Any:
            try:
                with self.watch.job(f"{job} {next(calls)}", times):
                    return function(*given)
            except NotImplementedError:
                raise
            except BaseException as error:
                for name, cause in self.lacking.items():
                    if isinstance(error, NameError) and repr(name) in str(error):
                        raise NotMarked(cause) from None
                crash = crash_of(error, self.path)
                if isinstance(error, ImportError):
                    raise NotMarked(str(crash)) from None
                raise crash from None

        return call

    @contextlib.contextmanager
    def right_versions(self, steps: Sequence[str]) -> Iterator[None]:
        """Stand in for these steps, under any name that the file gives them."""
        before = dict(self.names)
        swapped = {}
        for step in steps:
            swapped[step] = reference.stand_in(
                step, before.get(step), self.returned.get(step)
            )
            for name, value in before.items():
                if callable(value) and value is before.get(step):
                    swapped[name] = swapped[step]
        self.names.update(swapped)
        try:
            yield
        finally:
            for name in swapped:
                del self.names[name]
            self.names.update({n: before[n] for n in swapped if n in before})

    def failure(self, step: str) -> Failure | None:
        """Why a function is itself at fault, whatever the earlier ones do.

        It is tried with right versions of the earlier steps that did not pass.
        Failing that, with right versions of them all, in case one passed but is
        fragile. Failing that, as the file stands, in case it undoes their slip.
        """
        earlier = tuple(self.marks.states)
        wrong = tuple(name for name in earlier if self.marks.state(name) != PASSES)
        failures: list[Failure] = []

        def remembering(*given: Any) -> object:
            self.returned[step] = self.names[step](*given)
            return self.returned[step]

        for replaced in dict.fromkeys([wrong, earlier, ()]):
            function = self.guarded(remembering, f"{step} with {replaced}")
            try:
                with self.right_versions(replaced):
                    failure = STEPS[step].failure(function)
            except (NotImplementedError, NotMarked):
                if failures:  # the cause is an earlier step, now left as it stands
                    break
                raise
            if failure is None:
                return None
            failures.append(failure)
            if not wrong and failure.got in self.watch.stopped.values():
                break  # not worth a second wait
        return failures[0]

    def try_step(self, step: str) -> str:
        if not self.has_written(step):
            return TO_DO
        try:
            failure = self.failure(step)
        except NotImplementedError:
            return TO_DO
        except NotMarked as cause:
            self.marks.trouble = self.marks.trouble or f"{as_typed(step)} met {cause}"
            return NOT_MARKED
        if failure is None:
            return PASSES
        self.marks.failures[step] = failure
        return FAILS

    def own_numbers(
        self, part: str, find: Callable[[], dict[str, float]], times: int = 1
    ) -> bool:
        """Record what one part of the file's own analysis gives, if anything."""
        try:
            numbers = self.guarded(find, part, times)()
        except (NotImplementedError, NotMarked):
            return False  # the step's own result says why
        except Crash as crash:
            self.marks.notes.append(f"the file gives no {part}: {crash}")
            return False
        if not all(map(isfinite, numbers.values())):
            self.marks.notes.append(f"the file gives no {part}: not a finite number")
            return False
        self.marks.own.update(numbers)
        return True

    def analyse(self, student: str) -> None:
        """Do the student's analysis with their own functions, right or wrong."""
        functions = {
            step: self.names[step] if self.has_written(step) else not_written
            for step in STEPS
        }
        own = analysis.Analysis(functions, student)
        if not self.own_numbers("horizon", own.horizons):
            return
        started = time.monotonic()
        if not self.own_numbers("doubling time", own.trend):
            if self.marks.state("doubling_time") == PASSES:
                return  # so it is the fit, and the interval needs a thousand more
        one_fit = (time.monotonic() - started) / len(analysis.YEARS)
        is_right = all(self.marks.state(step) == PASSES for step in FITTING)
        times = INTERVAL_TIMES if is_right else WRONG_TIMES
        if one_fit * analysis.DRAWS > times * self.watch.seconds:
            part, cause = "interval", "its fit is too slow"
            self.marks.notes.append(f"the file gives no {part}: {cause}")
        else:
            self.own_numbers("interval", own.interval, times)

    def mark(self, with_numbers: bool) -> Marks:
        marks = self.marks
        try:
            self.load()
        except NotMarked as cause:
            marks.trouble = str(cause)
        marks.student = written_id(self.path)
        if any(map(self.has_written, STEPS)):  # or else the ID may be imported too
            marks.student = str(self.names.get("STUDENT_ID", marks.student))
        if marks.trouble:
            return marks
        for step in STEPS:
            marks.states[step] = self.try_step(step)
        if with_numbers and marks.known_student():
            self.analyse(marks.student)
        return marks


def not_written(*given: object) -> None:
    raise NotImplementedError
