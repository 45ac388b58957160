"""Putting a Python, the wheel and its libraries into one folder that can be moved."""

import shutil
import subprocess
import tomllib
from collections.abc import Sequence
from fnmatch import fnmatchcase
from pathlib import Path

from contents import LINUX, LINUX_EXTRAS, PYTHON, UNUSED_PACKAGES, UNUSED_PYTHON, Target
from notices import gather_licences

HERE = Path(__file__).resolve().parent
PROJECT = HERE.parents[1]
PYPROJECT = tomllib.loads((PROJECT / "pyproject.toml").read_text(encoding="utf-8"))
VERSION: str = PYPROJECT["project"]["version"]


def run(*command: object) -> None:
    subprocess.run([str(word) for word in command], check=True)


def assemble(target: Target, scratch: Path) -> Path:
    """The download's top folder, with all but its launchers."""
    top = scratch / f"logitlab-{VERSION}-{target.name}"
    runtime = top / "runtime"
    site = runtime / target.site_packages

    print("Fetching Python", flush=True)
    # Bytecode is the same on every system, so a Python that runs here can write it for both.
    compiler = scratch / "compiler" / "bin" / "python"
    fetch_python(LINUX, compiler.parents[1])
    fetch_python(target, runtime, LINUX_EXTRAS if target is LINUX else ())
    records = (runtime / "conda-meta").rename(scratch / "conda-meta")
    prune(runtime, keep=target.python_files, drop=UNUSED_PYTHON)

    print("Installing the wheel", flush=True)
    install_wheel(target, site, compiler, scratch)
    prune(site, drop=UNUSED_PACKAGES)
    prune(site / "PySide6", keep=target.qt_files)
    gather_licences(top / "licences", runtime, records, site)
    for path in runtime.glob("lib/libxcb-*"):
        path.rename(site / "PySide6" / "Qt" / "lib" / path.name)  # Where Qt looks first.

    # Checked by hash, as unpacking a zip changes the sources' times; a USB stick may be read-only.
    flags = ("-q", "-j0", "--invalidation-mode", "checked-hash", "-s", runtime)
    run(compiler, "-I", "-m", "compileall", *flags, runtime)
    shutil.copy(HERE / target.name / "README.txt", top)
    return top


def fetch_python(target: Target, folder: Path, extras: Sequence[str] = ()) -> None:
    run(
        *("micromamba", "create", "--quiet", "--yes", "--prefix", folder),
        *("--platform", target.conda_platform, "--channel", "conda-forge", "--override-channels"),
        *(f"python={PYTHON}", *extras),
    )


def install_wheel(target: Target, site: Path, python: Path, scratch: Path) -> None:
    run("uv", "build", "--quiet", "--wheel", "--out-dir", scratch, PROJECT)
    pins = scratch / "pins.txt"
    pins.write_text("\n".join(PYPROJECT["dependency-groups"]["pinned"]), encoding="utf-8")
    run(
        *("uv", "pip", "install", "--quiet", "--target", site, "--constraints", pins),
        *("--python", python, "--python-platform", target.wheel_platform, "--link-mode", "copy"),
        *("--only-binary", ":all:", *scratch.glob("*.whl")),
    )


def prune(folder: Path, keep: Sequence[str] = ("*",), drop: Sequence[str] = ()) -> None:
    def matches(path: Path, patterns: Sequence[str]) -> bool:
        name = path.relative_to(folder).as_posix()
        return any(fnmatchcase(name, pattern) for pattern in patterns)

    # In reverse order a folder comes after all that it holds.
    for path in sorted(folder.rglob("*"), reverse=True):
        if path.is_dir() and not path.is_symlink():
            if not any(path.iterdir()):
                path.rmdir()
        elif matches(path, drop) or not matches(path, keep):
            path.unlink()
