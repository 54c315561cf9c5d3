import openpyxl
import pytest

from sheetgen.errors import SheetgenError
from sheetgen.importer import read_names

NAMES = ["Zoë", "Borin, son of Dain"]


@pytest.mark.parametrize(
    ("file", "content"),
    [
        ("names.txt", "Zoë\n\n Borin, son of Dain \nZoë\n".encode()),
        ("names.txt", "Zoë\r\nBorin, son of Dain\r\n".encode("cp1252")),
        ("names.txt", "Name\nZoë\nBorin, son of Dain\n".encode("utf-16")),
        ("names.csv", 'Zoë\n"Borin, son of Dain"\n'.encode("utf-8-sig")),
        ("names.csv", 'Job,Name\ncook,Zoë\nsmith,"Borin, son of Dain"\n'.encode()),
        ("names.md", "# Names\n\n- Zoë\n2. [[Borin, son of Dain]]\n".encode()),
        ("names.md", "|Job|NPC|\n|--|--|\n|cook|Zoë|\n|smith|Borin, son of Dain|\n".encode()),
    ],
)
def test_names_come_from_a_list_or_a_table(tmp_path, file, content):
    (tmp_path / file).write_bytes(content)
    assert read_names(tmp_path / file) == [(name, None) for name in NAMES]


@pytest.mark.parametrize("rows", [[[n] for n in NAMES], [["No.", "Name"], *enumerate(NAMES)]])
def test_names_come_from_a_spreadsheet(tmp_path, rows):
    book = openpyxl.Workbook()
    for row in rows:
        book.active.append(row)
    book.save(tmp_path / "names.xlsx")
    assert read_names(tmp_path / "names.xlsx") == [(name, None) for name in NAMES]


def test_a_column_of_sexes_is_read(tmp_path):
    (tmp_path / "names.csv").write_text("Gender,Name\n f ,Ann\nMALE,Bo\n,Cy\nother,Di\n")
    sexes = [("Ann", "female"), ("Bo", "male"), ("Cy", None), ("Di", None)]
    assert read_names(tmp_path / "names.csv") == sexes


@pytest.mark.parametrize("content", ["\n", "Name,Age\n"])
def test_a_file_with_no_names_is_refused(tmp_path, content):
    (tmp_path / "names.txt").write_text(content)
    with pytest.raises(SheetgenError, match="has no names"):
        read_names(tmp_path / "names.txt")
