"""Collecting the licence texts of all that a download carries."""

import json
import re
import shutil
from importlib.metadata import distributions
from pathlib import Path

from ziafont.font import Font

TEXTS = Path(__file__).parent / "licences"
QT = ("LGPL-3.0.txt", "GPL-3.0.txt")
# These wheels name an open licence, and leave out its text.
SUPPLIED = {"pyside6_essentials": QT, "shiboken6": QT, "latex2mathml": ("MIT.txt", "LPPL-1.3c.txt")}
PREFACE = """Logit Lab carries the libraries below. Each has a folder here with its licence.

Qt, PySide6 and Shiboken6 are copyright The Qt Company Ltd. and others, and are used unchanged
under the GNU LGPL, version 3. They are separate files under "runtime", and you may replace them
with your own builds. Their source is at https://code.qt.io, and the notices of what Qt itself
contains are at https://doc.qt.io/qt-6/licenses-used-in-qt.html.

The table of symbols in latex2mathml, unimathsymbols.txt, is copyright 2011 Günter Milde, and is
under the LaTeX Project Public License.

"""


def gather_licences(folder: Path, runtime: Path, conda_records: Path, site: Path) -> None:
    lines = [*_from_conda(folder, runtime, conda_records), *_from_wheels(folder, site)]
    lines += _from_fonts(folder, site)
    index = PREFACE + "\n".join(sorted(lines, key=str.lower)) + "\n"
    (folder / "README.txt").write_text(index, encoding="utf-8")


def _from_conda(folder: Path, runtime: Path, records: Path) -> list[str]:
    lines = []
    for path in records.glob("*.json"):
        record = json.loads(path.read_bytes())
        name = record["name"]
        if name == "icu" or any((runtime / file).exists() for file in record["files"]):
            shutil.copytree(Path(record["extracted_package_dir"], "info/licenses"), folder / name)
            lines.append(f"{name} {record['version']}")
    return lines


def _from_wheels(folder: Path, site: Path) -> list[str]:
    lines = []
    for wheel in distributions(path=[str(site)]):
        name = wheel.name.lower().replace("-", "_")
        if name == "logitlab":
            continue
        (info,) = site.glob(f"{name}-*.dist-info")
        (home := folder / name).mkdir()
        if name in SUPPLIED:
            texts = [TEXTS / text for text in SUPPLIED[name]]
        else:
            texts = [*info.glob("LICENSE*"), *info.glob("licenses/**/*")]
        if not texts:
            raise FileNotFoundError(f"{name} has no licence text: add one to notices.SUPPLIED")
        _from_crates(home / "crates", info)
        for text in filter(Path.is_file, texts):
            parts = text.relative_to(info).parts if info in text.parents else [text.name]
            shutil.copy(text, home / "-".join(part for part in parts if part != "licenses"))
        author = wheel.metadata.get_all("Author") if name in SUPPLIED else None
        lines.append(f"{name} {wheel.version}" + (f", copyright {author[0]}" if author else ""))
    return lines


def _from_crates(home: Path, info: Path) -> None:
    """A wheel built from Rust lists its crates in a bill of materials, without their licences."""
    bills = (json.loads(bill.read_bytes()) for bill in info.glob("sboms/*.json"))
    parts = (part for bill in bills for part in bill.get("components", ()))
    lines = []
    for crate in (part for part in parts if part.get("purl", "").startswith("pkg:cargo/")):
        home.mkdir(exist_ok=True)
        name, terms = crate["name"], crate["licenses"][0]["expression"]
        for choice in terms.split(" AND "):
            texts = (TEXTS / f"{word}.txt" for word in re.findall(r"[\w.-]+", choice))
            if not (text := next(filter(Path.exists, texts), None)):
                raise FileNotFoundError(f"{name} is under {choice}: add that text to {TEXTS}")
            shutil.copy(text, home)
        authors = crate.get("author") or f"the authors of {name}"
        lines.append(f"{name} {crate['version']}: {terms}\nCopyright {authors}\n")
    if lines:
        (home / "README.txt").write_text("\n".join(lines), encoding="utf-8")


def _from_fonts(folder: Path, site: Path) -> list[str]:
    """A font holds its own notice."""
    lines = []
    for path in site.rglob("*.ttf"):
        names = Font(path).info.names
        (home := folder / path.stem).mkdir()
        (home / "NOTICE.txt").write_text(f"{names.copyright}\n\n{names.license}\n", "utf-8")
        if "Open Font License" in names.license:
            shutil.copy(TEXTS / "OFL-1.1.txt", home)
        lines.append(f"{path.stem}, a font")
    return lines
