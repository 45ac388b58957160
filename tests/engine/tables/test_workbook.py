"""Excel workbooks, old and new."""

import datetime
import zipfile

import openpyxl
import pytest
import xlwt

from engine.messages import InputError
from engine.tables import ColumnChoice, Layout, NeedsChoice, read_table, select, suggest
from engine.tables.reading import workbook_limits
from tests.engine.tables.reading import feature_names, points

ROWS = [["学时", "y"], [1.234, 0], [2, 1], [0.1 + 0.7, 1]]
X = [[1.234, 2, 0.1 + 0.7]]
NOTES = [["Collected in spring"], ["by", "the lab"]]


def write_xlsx(path, sheets):
    book = openpyxl.Workbook()
    book.remove(book.active)
    for name, rows in sheets.items():
        sheet = book.create_sheet(name)
        for row in rows:
            sheet.append(row)
    book.save(path)


def write_xls(path, sheets):
    book = xlwt.Workbook()
    for name, rows in sheets.items():
        sheet = book.add_sheet(name)
        for top, row in enumerate(rows):
            for left, cell in enumerate(row):
                if cell is not None:
                    sheet.write(top, left, cell)
    book.save(path)


@pytest.fixture(params=[write_xlsx, write_xls])
def saved(request, tmp_path):
    def save(**sheets):
        request.param(tmp_path / "book", sheets)
        return tmp_path / "book"

    return save


@pytest.mark.parametrize("decimal", [None, ".", ","])
def test_numeric_cells_keep_their_value(saved, decimal):
    chosen = select(read_table(saved(data=ROWS), Layout(decimal=decimal)))
    assert points(chosen) == X
    assert (feature_names(chosen), chosen.class_names, chosen.notes) == (("学时",), ("0", "1"), ())


def test_lines_are_the_rows_of_the_sheet(saved):
    rows = [[], [], *([None, *row] for row in [*ROWS, [None, 1]])]
    chosen = select(read_table(saved(data=rows)))
    assert points(chosen) == X
    assert chosen.notes == ("Rows left out for a missing or non-finite cell: 1 (lines: 7).",)


def test_text_cells_and_truth_values(saved):
    chosen = select(read_table(saved(data=[["a", "y"], ["1,5", True], [2, False]])))
    assert (points(chosen), chosen.y.tolist()) == ([[1.5, 2]], [True, False])


def test_a_decimal_comma_does_not_turn_numeric_cells_into_thousands(saved):
    path = saved(data=[["a", "y"], ["1,5", 0], [1.234, 1]])
    with pytest.raises(NeedsChoice, match="--decimal"):
        select(read_table(path))
    assert select(read_table(path, Layout(decimal=","))).x.tolist() == [[1.5, 1.234]]


def test_dates_are_not_numbers(tmp_path):
    days = [[datetime.date(2024, 1, day), day, day % 2] for day in (1, 2)]
    write_xlsx(tmp_path / "book.xlsx", {"data": [["day", "a", "y"], *days]})
    assert feature_names(select(read_table(tmp_path / "book.xlsx"))) == ("a",)


def test_the_only_sheet_with_a_table_is_read(saved):
    table = read_table(saved(empty=[], notes=NOTES, data=ROWS))
    assert (table.layout.sheet, table.sheets) == ("data", ("empty", "notes", "data"))
    assert select(table).notes == ("Only the sheet “data” is read.",)


def test_two_tables_need_a_choice_but_can_be_previewed(saved):
    path = saved(train=ROWS, test=ROWS[:3])
    table = read_table(path)
    with pytest.raises(NeedsChoice, match="--sheet: train, test"):
        select(table)
    assert select(table, suggest(table)).x.tolist() == X
    for sheet in "test", "TEST", "2":
        assert select(read_table(path, Layout(sheet=sheet))).x.tolist() == [[1.234, 2]]
    with pytest.raises(NeedsChoice, match="train, test"):
        read_table(path, Layout(sheet="other"))


def test_a_workbook_without_a_table_or_cut_short(saved):
    path = saved(notes=NOTES, empty=[])
    with pytest.raises(InputError, match="no data rows"):
        read_table(path)
    path.write_bytes(path.read_bytes()[:700])
    with pytest.raises(InputError, match="damaged"):
        read_table(path)


def test_a_far_away_cell_does_not_fill_the_memory(tmp_path):
    book = openpyxl.Workbook()
    book.active["A1"] = book.active["XFD1048576"] = 1
    book.save(tmp_path / "book.xlsx")
    with pytest.raises(InputError, match="too large"):
        read_table(tmp_path / "book.xlsx")


def test_the_size_limit_holds_once_unpacked(tmp_path, monkeypatch):
    path = tmp_path / "book.xlsx"
    write_xlsx(path, {"data": ROWS})
    with zipfile.ZipFile(path, "a", zipfile.ZIP_DEFLATED) as archive:
        archive.writestr("xl/padding.xml", " " * 200_000)
    monkeypatch.setattr(workbook_limits, "MAX_FILE_BYTES", 100_000)
    with pytest.raises(InputError, match="too large"):
        read_table(path)


def test_formatting_far_from_the_table_takes_no_room(tmp_path):
    book = openpyxl.Workbook()
    for row in ROWS:
        book.active.append(row)
    book.active["XFD1048576"].number_format = "0.00"
    book.active.row_dimensions[1_000_000].height = 20
    book.save(tmp_path / "book.xlsx")
    assert points(select(read_table(tmp_path / "book.xlsx"))) == X


def write_ods(path, rows):
    """`rows` are pairs: how often the row repeats, and its cells with their repeats."""

    def cell(value, repeats):
        start = f'<table:table-cell table:number-columns-repeated="{repeats}"'
        if value is None:
            return start + "/>"
        kind = '"string"' if isinstance(value, str) else f'"float" office:value="{value}"'
        return f"{start} office:value-type={kind}><text:p>{value}</text:p></table:table-cell>"

    body = "".join(
        f'<table:table-row table:number-rows-repeated="{repeats}">'
        f"{''.join(cell(*each) for each in cells)}</table:table-row>"
        for repeats, cells in rows
    )
    spaces = " ".join(
        f'xmlns:{name}="urn:oasis:names:tc:opendocument:xmlns:{name}:1.0"'
        for name in ("office", "table", "text")
    )
    with zipfile.ZipFile(path, "w") as archive:
        archive.writestr("mimetype", "application/vnd.oasis.opendocument.spreadsheet")
        archive.writestr("META-INF/manifest.xml", "<manifest/>")
        archive.writestr(
            "content.xml",
            f"<office:document-content {spaces}><office:body><office:spreadsheet>"
            f'<table:table table:name="data">{body}</table:table>'
            "</office:spreadsheet></office:body></office:document-content>",
        )


def test_an_opendocument_sheet_padded_as_libreoffice_pads_it(tmp_path):
    rows = [(1, [*((value, 1) for value in row), (None, 16_382)]) for row in ROWS]
    write_ods(tmp_path / "book.ods", [*rows, (1_048_572, [(None, 16_384)])])
    assert points(select(read_table(tmp_path / "book.ods"))) == X


@pytest.mark.parametrize(
    "rows",
    [
        [(1_000_000, [(1, 16_000)])],
        [(1, [(1, 2)]), (1_000_000, [(None, 1)]), (1, [(None, 16_000), (1, 1)])],
        [(100_000, [("long " * 2000, 10)])],
    ],
)
def test_repeats_in_an_opendocument_sheet_do_not_fill_the_memory(tmp_path, rows):
    write_ods(tmp_path / "book.ods", rows)
    with pytest.raises(InputError, match="too large"):
        read_table(tmp_path / "book.ods")


WARDS = [["Ward survey"], ["ward", "hours", "y"], ["A", 1, 0], [None, 2, 1], [], ["B", 3, 0]]
WARDS += [[None, 4, 1], [None, 5, 1]]
MERGES = [(0, 0, 0, 2), (2, 4, 0, 0), (5, 6, 0, 0)]  # top, bottom, left, right


def merged_xlsx(path):
    book = openpyxl.Workbook()
    for row in WARDS:
        book.active.append([None, *row])
    for top, bottom, left, right in MERGES:
        book.active.merge_cells(None, top + 1, left + 2, bottom + 1, right + 2)
    book.save(path)


def merged_xls(path):
    book = xlwt.Workbook()
    sheet = book.add_sheet("data", cell_overwrite_ok=True)
    for merge in MERGES:
        sheet.merge(*merge)
    for top, row in enumerate(WARDS):
        for left, cell in enumerate(row):
            sheet.write(top, left, cell)
    book.save(path)


def merged_ods(path):
    spans = {(top, left): bottom - top + 1 for top, bottom, left, _ in MERGES}

    def cell(place, value):
        if value is None:
            return "<table:covered-table-cell/>"
        return (
            f'<table:table-cell table:number-rows-spanned="{spans.get(place, 1)}" '
            f'office:value-type="string"><text:p>{value}</text:p></table:table-cell>'
        )

    rows = ("".join(cell((n, m), each) for m, each in enumerate(r)) for n, r in enumerate(WARDS))
    body = "".join(f"<table:table-row>{row}</table:table-row>" for row in rows)
    with zipfile.ZipFile(path, "w") as archive:
        archive.writestr("mimetype", "application/vnd.oasis.opendocument.spreadsheet")
        archive.writestr("META-INF/manifest.xml", "<manifest:manifest/>")
        archive.writestr("content.xml", f'<table:table table:name="data">{body}</table:table>')


@pytest.mark.parametrize("write", [merged_xlsx, merged_xls, merged_ods])
def test_a_cell_that_is_merged_down_belongs_to_each_of_its_rows(tmp_path, write):
    write(tmp_path / "book")
    chosen = select(read_table(tmp_path / "book"), ColumnChoice(("ward", "hours")))
    assert (points(chosen), chosen.rows_dropped) == ([[0, 0, 1, 1], [1, 2, 3, 4]], 1)


@pytest.mark.parametrize("spelt", [str.upper, lambda name: name.replace("/", "\\")])
def test_parts_may_be_named_as_windows_does(tmp_path, spelt):
    write_xlsx(tmp_path / "book", {"data": ROWS})
    with zipfile.ZipFile(tmp_path / "book") as old, zipfile.ZipFile(tmp_path / "new", "w") as new:
        for name in old.namelist():
            new.writestr(spelt(name), old.read(name))
    assert points(select(read_table(tmp_path / "new"))) == X
