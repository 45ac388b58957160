"""The part of TeX that a lesson may use. It has no macros, links or sizes, and nests shallowly."""

import re

from engine.messages import InputError, tr

DEEPEST = 5
# The time to typeset a symbol can double with each level that it is nested in.
MOST_WORK = 800
MOST_STRUCTURES = 24
STRUCTURES = re.compile(r"frac|tfrac|sqrt|left|hat|bar")
SYMBOLS = re.compile(
    r"right|mathbf|mathrm|text|sum|prod|partial|nabla|infty|ell|ln|log|exp|min|max|quad|qquad"
    r"|cdot|cdots|ldots|times|pm|mid|approx|ne|le|ge|to|leftarrow|Rightarrow|iff|in|top"
    r"|alpha|beta|gamma|delta|epsilon|eta|theta|lambda|mu|pi|sigma|phi|Delta|Sigma|[,; |]"
)
TOKEN = re.compile(r"\\([A-Za-z]+|.?)|(.)", re.DOTALL)
CHARACTER = re.compile(r"[A-Za-z0-9 +\-=<>()\[\]{}|/.,:;!'^_]")
# What stands in \text reaches the typesetter's XML unescaped.
UNPLAIN_TEXT = re.compile(r"\\text(?!\{[A-Za-z0-9 ,.\-]*\})")


def check_tex(tex: str) -> None:
    if UNPLAIN_TEXT.search(tex):
        raise InputError(tr("Words in a formula can hold only Latin letters and digits."))
    depth = structures = work = 0
    for token in TOKEN.finditer(tex):
        command, character = token[1] or "", token[2] or ""
        is_structure = STRUCTURES.fullmatch(command) is not None
        if not (is_structure or SYMBOLS.fullmatch(command) or CHARACTER.fullmatch(character)):
            raise InputError(tr("A formula cannot use “{token}”.").format(token=token[0][:40]))
        structures += is_structure
        depth += (character == "{" or command == "left") - (character == "}" or command == "right")
        work += 2 ** max(depth, 0)
        if depth > DEEPEST or structures > MOST_STRUCTURES or work > MOST_WORK:
            raise InputError(tr("The formula is too intricate. Split it into several."))
        if depth < 0:
            break
    if depth:
        raise InputError(tr("The formula's brackets do not pair up."))
