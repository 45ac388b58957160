"""Excel workbooks, old and new."""

import datetime
import zipfile

import openpyxl
import pytest
import xlwt

from engine.messages import InputError
from engine.tables import Layout, NeedsChoice, read_table, select, suggest, workbook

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
    assert chosen.x.tolist() == X
    assert (chosen.feature_names, chosen.class_names, chosen.notes) == (("学时",), ("0", "1"), ())


def test_lines_are_the_rows_of_the_sheet(saved):
    rows = [[], [], *([None, *row] for row in [*ROWS, [None, 1]])]
    chosen = select(read_table(saved(data=rows)))
    assert chosen.x.tolist() == X
    assert chosen.notes == ("Rows left out for a missing or non-finite cell: 1 (lines: 7).",)


def test_text_cells_and_truth_values(saved):
    chosen = select(read_table(saved(data=[["a", "y"], ["1,5", True], [2, False]])))
    assert (chosen.x.tolist(), chosen.y.tolist()) == ([[1.5, 2]], [True, False])


def test_a_decimal_comma_does_not_turn_numeric_cells_into_thousands(saved):
    path = saved(data=[["a", "y"], ["1,5", 0], [1.234, 1]])
    with pytest.raises(NeedsChoice, match="--decimal"):
        select(read_table(path))
    assert select(read_table(path, Layout(decimal=","))).x.tolist() == [[1.5, 1.234]]


def test_dates_are_not_numbers(tmp_path):
    days = [[datetime.date(2024, 1, day), day, day % 2] for day in (1, 2)]
    write_xlsx(tmp_path / "book.xlsx", {"data": [["day", "a", "y"], *days]})
    assert select(read_table(tmp_path / "book.xlsx")).feature_names == ("a",)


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
    monkeypatch.setattr(workbook, "MAX_FILE_BYTES", 100_000)
    with pytest.raises(InputError, match="too large"):
        read_table(path)
