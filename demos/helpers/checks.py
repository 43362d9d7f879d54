"""Refuse a bad constant or option in one line."""

from __future__ import annotations

import re
from typing import Any

from helpers.formats import printable
from helpers.language import asked_for, verbatim

LONGEST_SHOWN = 200  # characters of a refused value


class InputError(SystemExit):
    """A bad constant or file. Python prints the message and exits with status 1."""

    def __init__(self, message: str) -> None:
        super().__init__(asked_for()(message))
        self.unworded = message


def refusal(name: str, value: object, rule: str) -> InputError:
    shown = printable(repr(value))
    if len(shown) > LONGEST_SHOWN:
        shown = shown[:LONGEST_SHOWN] + "..."
    name = re.sub(r"[A-Z][A-Z0-9_]+|--\w+", lambda code: verbatim(code[0]), name)
    return InputError(f"{name} = {verbatim(shown)} is not allowed: it must be {rule}.")


def require(allowed: object, name: str, value: object, rule: str) -> None:
    if not allowed:
        raise refusal(name, value, rule)


def check(
    name: str, value: Any, low: float, high: float, whole: bool = False, most: int = 0
) -> None:
    """Insist on a number from low to high or, given `most`, a list of such."""
    noun = "whole number (no decimal point)" if whole else "number"
    kinds = (int,) if whole else (int, float)
    rule = f"a {noun} from {low} to {high}"
    numbers = [value]
    if most:
        rule = f"a list such as [a] or (a, b) of 1 to {most} values, each {rule}"
        require(is_list(value, most), name, value, rule)
        numbers = value
    for number in numbers:
        require(type(number) in kinds and low <= number <= high, name, value, rule)


def is_list(value: object, most: int) -> bool:
    return isinstance(value, (list, tuple)) and 0 < len(value) <= most
