"""Refuse a small workbook that would fill the memory, which the library cannot recover from."""

import io
import re
import zipfile
from collections.abc import Iterator
from xml.parsers import expat

from engine.limits import MAX_FILE_BYTES
from engine.messages import Progress
from engine.tables.refusals import too_large, unreadable
from engine.tables.table import Merge

# The library holds a sheet as a full rectangle of 32-byte cells, however few are filled.
MAX_SHEET_CELLS = MAX_FILE_BYTES // 16
CHUNK_BYTES = 2**18
LONGEST_ROW_BYTES = 2**22
_ADDRESS = re.compile(rb"""\sr\s*=\s*["']([A-Za-z]*)(\d{1,12})""")
_ROW_START = re.compile(rb"(?s:.*)(?=<(?:\w+:)?row\s)")
_UNADDRESSED = re.compile(rb"<(?:\w+:)?(?:c|row)(?=[\s/>])(?![^<>]*\sr\s*=)")
_EMPTY = [
    re.compile(rb"<((?:\w+:)?%b)\s[^<>]*(?:/>|>\s*</\1>)" % element) for element in (b"c", b"row")
]


def inspect_archive(data: bytes, progress: Progress) -> dict[str, list[Merge]] | None:
    """Of an .ods file, return each sheet's merged cells: the library gives only Excel's."""
    with zipfile.ZipFile(io.BytesIO(data)) as archive:
        total = sum(member.file_size for member in archive.infolist())
        if total > MAX_FILE_BYTES:
            raise too_large()
        if any(name.lower().endswith("workbook.bin") for name in archive.namelist()):
            raise unreadable()  # The library reads .xlsb, but its size cannot be checked here.
        done, merges = 0, None

        def chunks(member: zipfile.ZipInfo) -> Iterator[bytes]:
            nonlocal done
            with archive.open(member) as stream:
                while chunk := stream.read(CHUNK_BYTES):
                    yield chunk
                    done += len(chunk)
                    progress(done / total)

        for member in archive.infolist():
            if member.filename.lower() == "content.xml":
                document = _OpenDocument()
                document.check(chunks(member))
                merges = document.merges
            else:
                _check_excel(chunks(member))
        return merges


def _check_excel(chunks: Iterator[bytes]) -> None:
    size = 0, 0
    for xml in _whole_rows(chunks):
        height, width = _grown(size, xml)
        # Cells that are only formatted take no memory, unless others count their place from them.
        if (
            height * width > MAX_SHEET_CELLS // 100
            and b"/>" in xml
            and not _UNADDRESSED.search(xml)
        ):
            for empty in _EMPTY:
                xml = empty.sub(b"", xml)
            height, width = _grown(size, xml)
        if height * width > MAX_SHEET_CELLS:
            raise too_large()
        size = height, width


def _whole_rows(chunks: Iterator[bytes]) -> Iterator[bytes]:
    tail = b""
    for chunk in chunks:
        xml = tail + chunk
        end = match.end() if (match := _ROW_START.match(xml)) else 0
        if len(xml) - end > LONGEST_ROW_BYTES:
            yield xml
            tail = xml[-32:]  # an address may lie across two chunks
        else:
            yield xml[:end]
            tail = xml[end:]
    yield tail


def _grown(size: tuple[int, int], xml: bytes) -> tuple[int, int]:
    if not (addresses := _ADDRESS.findall(xml)):
        return size
    letters, numbers = zip(*addresses, strict=True)
    return max(size[0], *map(int, set(numbers))), max(size[1], *map(_column_number, set(letters)))


def _column_number(letters: bytes) -> int:
    """A is 1, Z is 26 and AA is 27."""
    number = 0
    for letter in letters[:8].upper():
        number = 26 * number + letter - ord("A") + 1
    return number


class _OpenDocument:
    """Follows the filled cells of an .ods file, whose rows and cells may each repeat."""

    def __init__(self) -> None:
        self.earlier_cells = 0  # the library loads all sheets at once
        self.row = self.column = self.height = self.width = 0
        self.row_repeats = self.copies = 1
        self.characters = 0
        self.merges: dict[str, list[Merge]] = {}
        self.sheet = ""

    def check(self, chunks: Iterator[bytes]) -> None:
        parser = expat.ParserCreate()
        parser.StartElementHandler = self._start
        parser.CharacterDataHandler = lambda text: self._add_characters(len(text))
        for chunk in chunks:
            parser.Parse(chunk)

    def _start(self, tag: str, attributes: dict[str, str]) -> None:
        if tag in ("table:table-cell", "table:covered-table-cell"):
            repeats = max(1, int(attributes.get("table:number-columns-repeated", 1)))
            if (span := int(attributes.get("table:number-rows-spanned", 1))) > 1:
                top = self.row - 1
                merge = (top, self.column), (top + span - 1, self.column)
                self.merges.setdefault(self.sheet, []).append(merge)
            self.column += repeats
            self.copies = repeats * self.row_repeats
            if any(name.startswith(("office:", "table:formula")) for name in attributes):
                self.height, self.width = self.row, max(self.width, self.column)
                self._add_characters(sum(map(len, attributes.values())) // 4)
                if self.earlier_cells + self.height * self.width > MAX_SHEET_CELLS:
                    raise too_large()
        elif tag == "table:table-row":
            self.row_repeats = max(1, int(attributes.get("table:number-rows-repeated", 1)))
            self.row, self.column = self.row + self.row_repeats, 0
        elif tag == "table:table":
            self.earlier_cells += self.height * self.width
            self.row = self.height = self.width = 0
            self.sheet = attributes.get("table:name", "")
        elif tag == "text:s":
            self._add_characters(abs(int(attributes.get("text:c", 1))))

    def _add_characters(self, count: int) -> None:
        self.characters += count * (self.copies if self.height == self.row else 1)
        if self.characters > MAX_FILE_BYTES:
            raise too_large()
