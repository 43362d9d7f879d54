"""Turn a formula in a small part of LaTeX into MathML, which browsers draw."""

from __future__ import annotations

import re
from html import escape

from helpers.formats import as_typed

TOKEN = re.compile(
    r"\\(?:text|mathrm|begin|end)\{[^{}]*\}|\\[A-Za-z]+|\\.|\d+(?:\.\d+)?|\S"
)
GREEK = {
    "alpha": "α", "beta": "β", "gamma": "γ", "delta": "δ", "epsilon": "ε",
    "theta": "θ", "lambda": "λ", "mu": "μ", "pi": "π", "rho": "ρ", "sigma": "σ",
    "tau": "τ", "Delta": "Δ", "infty": "∞", "partial": "∂",
}  # fmt: skip
SIGNS = {
    "sum": "∑", "prod": "∏", "times": "×", "cdot": "⋅", "pm": "±", "approx": "≈",
    "le": "≤", "ge": "≥", "ne": "≠", "to": "→", "Rightarrow": "⇒", "dots": "…",
    "%": "%",
}  # fmt: skip
SPACES = {",": 0.17, "quad": 1, "qquad": 2}  # in ems
FUNCTIONS = ("ln", "log", "exp", "min", "max")
SCRIPTS = {"_": "msub", "^": "msup", "^_": "msubsup"}
ROW_ENDS = ("\\\\", "\\cr")
MATRIX_END = "\\end{pmatrix}"
SIGN_AT_END = re.compile(r"[^)\]]</mo>$")
THIN_SPACE = '<mspace width="0.17em"></mspace>'


class Mistake(Exception):
    """What is wrong in a source, and the text in which to look for it."""

    def __init__(self, cause: str, where: str = "") -> None:
        super().__init__(cause)
        self.where = where


def element(name: str, *children: str) -> str:
    return f"<{name}>{''.join(children)}</{name}>"


class Formula:
    """Reads its tokens from left to right. Each method gives one element."""

    def __init__(self, latex: str) -> None:
        self.latex = latex
        self.tokens: list[str] = TOKEN.findall(latex)

    def peek(self) -> str:
        return self.tokens[0] if self.tokens else ""

    def take(self) -> str:
        if not self.tokens:
            raise Mistake(
                "this formula ends too soon, perhaps for want of a brace", self.latex
            )
        return self.tokens.pop(0)

    def row(self, *ends: str) -> str:
        """Everything before one of these tokens, where "" is the formula's end."""
        terms: list[str] = []
        while self.peek() not in ends:
            is_function = self.peek()[1:] in FUNCTIONS
            after_value = bool(terms) and not SIGN_AT_END.search(terms[-1])
            if is_function and after_value:
                terms.append(THIN_SPACE)
            if self.peek() == "-" and not after_value:  # it negates, so it sits close
                terms.append(element("mrow", self.atom(), self.term()))
            else:
                terms.append(self.term())
            if is_function and self.peek() != "(":
                terms.append(THIN_SPACE)
        return element("mrow", *terms)

    def term(self) -> str:
        """An atom, with its subscript and superscript."""
        base, scripts = self.atom(), {}
        while self.peek() in ("_", "^") and self.peek() not in scripts:
            mark = self.take()
            scripts[mark] = self.atom()
        if not scripts:
            return base
        name = SCRIPTS["".join(sorted(scripts))]
        return element(name, base, scripts.get("_", ""), scripts.get("^", ""))

    def atom(self) -> str:
        token = self.take()
        if token == "{":
            group = self.row("}")
            self.take()
            return group
        if token.startswith("\\"):
            return self.command(token[1:])
        if token in "}_^&":
            raise Mistake(f"this formula has a stray {token}", self.latex)
        if token[0].isdigit():
            return element("mn", token)
        if token.isalpha():
            return element("mi", token)
        if token in "()[]/":
            return f'<mo stretchy="false" lspace="0" rspace="0">{token}</mo>'
        return element("mo", escape(token.replace("-", "−")))

    def command(self, name: str) -> str:
        if name.startswith(("text{", "mathrm{")):
            words = name[name.index("{") + 1 : -1]
            return element("mtext", escape(words.replace(" ", "\u00a0")))
        if name in GREEK or name in FUNCTIONS:
            return element("mi", GREEK.get(name, name))
        if name in SIGNS:
            return element("mo", SIGNS[name])
        if name in SPACES:
            return f'<mspace width="{SPACES[name]}em"></mspace>'
        if name == "frac":
            return element("mfrac", self.atom(), self.atom())
        if name == "sqrt":
            return element("msqrt", self.atom())
        if name == "bar":
            return element("mover", self.atom(), element("mo", "¯"))
        if name == "left":
            opening, inside = self.take(), self.row("\\right")
            self.take()
            return bracketed(opening, inside, self.take())
        if name == "begin{pmatrix}":
            return self.matrix()
        typed = f"\\{name}"
        raise Mistake(f"a slide's formula cannot use {as_typed(typed)}", typed)

    def matrix(self) -> str:
        rows: list[list[str]] = [[]]
        while True:
            rows[-1].append(element("mtd", self.row("&", *ROW_ENDS, MATRIX_END)))
            end = self.take()
            if end == MATRIX_END:
                table = element("mtable", *(element("mtr", *row) for row in rows))
                return bracketed("(", table, ")")
            if end in ROW_ENDS:
                rows.append([])


def bracketed(opening: str, inside: str, closing: str) -> str:
    left, right = (element("mo", escape(mark)) for mark in (opening, closing))
    return element("mrow", left, inside, right)


def inline(latex: str) -> str:
    return element("math", Formula(latex).row(""))


def displayed(latex: str) -> str:
    """Formulas side by side. A narrow screen may break the line at a \\qquad."""
    formula, parts = Formula(latex), []
    while formula.peek():
        row = formula.row("", "\\qquad")
        parts.append(f'<math displaystyle="true">{row}</math>')
        del formula.tokens[:1]
    return f'<div class="formula">{"".join(parts)}</div>'
