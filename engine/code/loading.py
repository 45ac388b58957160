"""Takes the functions from a source, with the imports and plain constants that they use.

The rest is skipped: top-level code loads data, trains for minutes and opens plots.
"""

import __future__

import ast
import importlib
import re
import sys
from contextlib import suppress
from functools import partial
from pathlib import Path
from traceback import walk_tb
from types import ModuleType, SimpleNamespace
from typing import Any

from engine.code.findings import Fault, Place
from engine.code.forms import kind_of
from engine.code.source import Source, read_source
from engine.maths.model import sigmoid
from engine.messages import InputError

CELL = "<your code>"  # with its index after it, the file name of a cell's code
BESIDE = "<beside your code>"
DEFINITION = re.compile(r"^def +(\w+)", re.MULTILINE)
MAGIC = re.compile(r"^([ \t]*)[%!].*", re.MULTILINE)
UNPARSABLE = (SyntaxError, ValueError, RecursionError, MemoryError)  # the last two: nested too deep
HARMLESS_CALLS = ("float", "int", "finfo", "vectorize")
PLOTTING = ("matplotlib", "seaborn", "IPython")
OF_A_TABLE = ("values", "iloc", "to_numpy", "loc", "ix", "columns", "iterrows", "as_matrix")
# What a course's helper that is not there would have brought.
USUAL_MODULES = {"np": "numpy", "math": "math", "copy": "copy"}


class NoPlot:
    """Stands for a plotting library, and does nothing."""

    def __getattr__(self, _name: str) -> "NoPlot":
        return self

    def __call__(self, *_: object, **__: object) -> "NoPlot":
        return self


class Program:
    def __init__(
        self, source: Source, wanted: set[str] | None = None, beside: dict[str, Any] | None = None
    ) -> None:
        """A file beside the student's gives the `wanted` names. A script may raise SyntaxError."""
        self.source, self.module = source, ModuleType("student")
        self.names = vars(self.module)
        self.places: dict[str, Place | None] = {}  # of the functions to judge
        self.unparsed: dict[str, Fault] = {}  # those in a notebook's cell that does not parse
        self.lacking: dict[str, str] = {}  # the library that each name needs
        self._beside, self._is_main = ({}, True) if beside is None else (beside, False)
        statements = [(i, each) for i in range(len(source.cells)) for each in self._parsed(i)]
        self._outside = {name for _, each in statements for name in _bound(each, anyhow=True)}
        usable = [(cell, part) for cell, each in statements for part in _usable(each)]
        wanted = set(filter(kind_of, self._outside)) if wanted is None else wanted
        self._needed = _needed([each for _, each in usable], wanted)
        for cell, each in usable:
            self._load(cell, each)
        self.unparsed = {n: f for n, f in self.unparsed.items() if n not in self.places}
        for name in self._needed - self.names.keys():
            if name == "expit" or kind_of(name) == "sigmoid":
                self.names[name] = partial(_usual_sigmoid, name)

    def _parsed(self, cell: int) -> list[ast.stmt]:
        text = self.source.cells[cell]
        if not self.source.is_notebook:
            return ast.parse(text).body
        with suppress(*UNPARSABLE):
            return ast.parse(text).body
        try:
            return ast.parse(MAGIC.sub(r"\1pass", text)).body
        except UNPARSABLE as error:
            for name in filter(kind_of, DEFINITION.findall(text)):
                self.unparsed[name] = syntax_fault(self.source, error, cell)
            return []

    def _load(self, cell: int, statement: ast.stmt) -> None:
        if isinstance(statement, ast.Import | ast.ImportFrom):
            for alias in statement.names:
                self._import(getattr(statement, "module", None), alias)
            return
        names = _bound(statement) & self._needed
        if not names:
            return
        is_loaded = self._run(cell, statement)
        if isinstance(statement, ast.FunctionDef) and not is_loaded:
            # Its decorator or a default, such as X=X_train, needs something that was skipped.
            statement.decorator_list = []
            statement.args.defaults = [
                each if isinstance(each, ast.Constant) else ast.Constant(None)
                for each in statement.args.defaults
            ]
            is_loaded = self._run(cell, ast.fix_missing_locations(statement))
        for name in filter(kind_of, names):
            if is_loaded and callable(self.names[name]):
                self.places[name] = place(self.source, cell, statement.lineno)

    def _run(self, cell: int, statement: ast.stmt) -> bool:
        name = f"{CELL}{cell}" if self._is_main else BESIDE
        flags = __future__.annotations.compiler_flag
        is_function = isinstance(statement, ast.FunctionDef)
        try:
            code = compile(ast.Module([statement], []), name, "exec", flags)
        except SyntaxError as error:  # Such as a `break` outside a loop.
            if is_function and not self.source.is_notebook:
                raise
            for each in filter(kind_of, _bound(statement)):
                self.unparsed[each] = syntax_fault(self.source, error, cell)
            return False
        before = {name: self.names[name] for name in _bound(statement) if name in self.places}
        with suppress(Exception):
            exec(code, self.names)
            if not is_function:  # A later `cost = 0` does not do away with the function.
                self.names |= {n: f for n, f in before.items() if not callable(self.names[n])}
            return True
        return False

    def _import(self, parent: str | None, alias: ast.alias) -> None:
        library = parent or alias.name
        name = alias.asname or alias.name.split(".")[0]
        if name != "*" and name not in self._needed:
            return  # pandas alone takes longer to import than the whole check.
        if library.split(".")[0] in PLOTTING:
            self.names[name] = NoPlot()
            return
        try:
            module = self._module("numpy" if library == "pylab" else library, alias.name)
            if name == "*":
                public = getattr(module, "__all__", vars(module))
                self.names |= {each: getattr(module, each) for each in self._needed & {*public}}
            elif parent is None:
                self.names[name] = module if alias.asname else sys.modules.get(name, module)
            elif hasattr(module, alias.name):
                self.names[name] = getattr(module, alias.name)
                if library in self._beside and kind_of(name) == "sigmoid":
                    self.places[name] = None
            else:
                self.names[name] = importlib.import_module(f"{library}.{alias.name}")
        except Exception:
            self.lacking[name] = library
            if parent is None and kind_of(library) == "sigmoid":
                self.names[name] = SimpleNamespace(sigmoid=sigmoid)
            if name == "*":
                usual = {each: importlib.import_module(m) for each, m in USUAL_MODULES.items()}
                self.names |= usual | self.names

    def _module(self, library: str, name: str) -> Any:
        folder = self.source.folder
        path = folder / Path(*library.split(".")).with_suffix(".py") if folder else None
        if path is None or library in sys.modules or not path.is_file():
            return importlib.import_module(library)
        if self._beside.get(library) == "loading":
            raise ImportError(library)
        self._beside[library] = "loading"
        with suppress(InputError, SyntaxError):
            self._beside[library] = Program(read_source(path), self._needed | {name}, self._beside)
        return self._beside[library].module

    def fault(self, error: BaseException) -> Fault:
        """At the student's own line."""
        where = None
        for frame, line in walk_tb(error.__traceback__):
            if (name := frame.f_code.co_filename).startswith(CELL):
                where = place(self.source, int(name.removeprefix(CELL)), line)
        if type(error) is NameError and error.name:
            if error.name in self.lacking:
                return Fault("library", self.lacking[error.name], where)
            return Fault(
                "outside-name" if self._is_outside(error.name) else "name", error.name, where
            )
        if isinstance(error, ImportError):
            return Fault("library", error.name or "", where)
        if isinstance(error, AttributeError) and error.name in OF_A_TABLE:
            return Fault("table", error.name, where)
        if isinstance(error, TypeError) and re.search(r"bitwise_xor|for \^", str(error)):
            return Fault("caret", place=where)
        if isinstance(error, KeyboardInterrupt):
            return Fault("slow", place=where)
        if isinstance(error, EOFError | SystemExit):
            return Fault("input" if isinstance(error, EOFError) else "exit", place=where)
        return Fault("exception", f"{type(error).__name__}: {error}"[:300].strip(": \n"), where)

    def _is_outside(self, name: str) -> bool:
        return name in self._outside or name in ("m", "n")


def _usual_sigmoid(name: str, z: Any, *more: object) -> Any:
    if more:  # The one that is missing is of another form.
        raise NameError(name=name)
    return sigmoid(z)


def place(source: Source, cell: int, line: int) -> Place:
    lines = source.cells[cell].split("\n", line)
    text = lines[line - 1].strip()[:200] if 0 < line <= len(lines) else ""
    return Place(line, text, cell + 1 if source.is_notebook else None)


def syntax_fault(source: Source, error: Exception, cell: int = 0) -> Fault:
    where = place(source, cell, getattr(error, "lineno", None) or 1)
    return Fault("syntax", getattr(error, "msg", str(error)), where)


def _usable(statement: ast.stmt) -> list[ast.stmt]:
    if isinstance(statement, ast.Try):
        return [part for each in statement.body for part in _usable(each)]
    if isinstance(statement, ast.Assign | ast.AnnAssign):
        return [statement] if statement.value and _is_plain(statement.value) else []
    if isinstance(statement, ast.FunctionDef):  # Its imports, too, may be of files beside it.
        imports = [each for each in statement.body if isinstance(each, ast.Import | ast.ImportFrom)]
        statement.body = [each for each in statement.body if each not in imports] or statement.body
        return [*imports, statement]
    kinds = ast.Import | ast.ImportFrom | ast.ClassDef
    return [statement] if isinstance(statement, kinds) else []


def _is_plain(value: ast.expr) -> bool:
    called = (each.func for each in ast.walk(value) if isinstance(each, ast.Call))
    names = (getattr(each, "attr", getattr(each, "id", "")) for each in called)
    return isinstance(value, ast.Lambda) or all(name in HARMLESS_CALLS for name in names)


def _bound(statement: ast.stmt, anyhow: bool = False) -> set[str]:
    """The names that it defines. With `anyhow`, by an import too."""
    if isinstance(statement, ast.FunctionDef | ast.ClassDef):
        return {statement.name}
    parts = list(ast.walk(statement))
    names = {p.id for p in parts if isinstance(p, ast.Name) and isinstance(p.ctx, ast.Store)}
    return names | {p.asname or p.name for p in parts if anyhow and isinstance(p, ast.alias)}


def _needed(statements: list[ast.stmt], wanted: set[str]) -> set[str]:
    """These names, and all that their definitions mention."""
    definitions: dict[str, list[ast.stmt]] = {}
    for statement in statements:
        for name in _bound(statement):
            definitions.setdefault(name, []).append(statement)
    needed, waiting = set(), list(wanted)
    while waiting:
        needed.add(name := waiting.pop())
        for part in (part for each in definitions.pop(name, []) for part in ast.walk(each)):
            if isinstance(part, ast.Name | ast.Attribute):
                waiting.append(part.id if isinstance(part, ast.Name) else part.attr)
    return needed
