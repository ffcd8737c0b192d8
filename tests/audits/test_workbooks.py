"""`tjueen audit` on .xlsx files."""

import io
import zipfile

import pytest
from openpyxl import Workbook
from openpyxl.chart import BarChart

ROWS = [["My log"], [], ["dealer", "hands", "bet", "net", "round"], ["10 7", "K 9", 8, 8], ["10 7", "A K", 8, 1.125]]


def workbook(change=lambda book: None):
    book, saved = Workbook(), io.BytesIO()
    book.active.title = "Rounds"
    for row in ROWS:
        book.active.append(row)
    change(book)
    book.save(saved)
    return saved.getvalue()


def with_sheet(content, change):
    """Return the workbook with its sheet's XML changed."""
    saved = io.BytesIO()
    with zipfile.ZipFile(io.BytesIO(content)) as old, zipfile.ZipFile(saved, "w", zipfile.ZIP_DEFLATED) as new:
        for name in old.namelist():
            new.writestr(name, change(old.read(name)) if name.endswith("sheet1.xml") else old.read(name))
    return saved.getvalue()


def hide_one_first(book):
    book.create_sheet("Old", 0).sheet_state = "hidden"
    book.active = 1


def chart_first(book):
    book.create_chartsheet("Chart", 0).add_chart(BarChart())


@pytest.mark.parametrize("change", [hide_one_first, chart_first])
def test_the_first_visible_sheet_of_cells_is_read_and_named(audit, change):
    _, answer = audit(workbook(change), "--decimal , --json")
    assert (answer["sheet"], answer["rounds"], answer["unreadable"], answer["faulty"]) == ("Rounds", 2, 0, 1)
    assert answer["faults"][0]["examples"][0]["line"] == 5
    assert 'Only the sheet "Rounds" was read.' in audit(workbook(change), "")[1]


def test_a_far_stray_cell_is_named_as_a_column_that_is_left_out(audit):
    code, said = audit(workbook(lambda book: book.active.cell(1_048_576, 26, 1)), "")
    assert (code, 'and "#26".' in said) == (2, True), said


LONG_TEXT = b'<row r="9"><c r="A9" t="inlineStr"><is><t>' + b"K " * 20_000 + b"</t></is></c></row></sheetData>"


@pytest.mark.parametrize(
    ("content", "message"),
    [
        (workbook()[:-300], "This is a damaged workbook"),
        (with_sheet(workbook(), lambda xml: xml[:-120]), "This is a damaged workbook"),
        (with_sheet(workbook(), lambda xml: xml.replace(b"<v>8", b"<v>x")), "This is a damaged workbook"),
        (with_sheet(workbook(), lambda xml: xml + b" " * 2**23), "This workbook unpacks to far more"),
        (with_sheet(workbook(), lambda xml: xml.replace(b"</sheetData>", LONG_TEXT)), "A sheet can have at most"),
        (workbook(lambda book: book.active.cell(9, 16_384, 1)), "A sheet can have at most"),
    ],
    ids=["cut short", "broken XML", "a broken cell", "too packed", "a long text", "a far column"],
)
def test_a_workbook_that_is_damaged_or_past_a_limit_is_refused(audit, content, message):
    code, said = audit(content, "")
    assert (code, said.startswith(message)) == (3, True), said
