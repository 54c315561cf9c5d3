import pytest

from tests.workbook import office

# It stands out here, so that the fixture does not give every test the marker `program`.
RUNNING_OFFICE = "sheetgen.workbook.verify.resave_in_libreoffice", office.resave_in_libreoffice


@pytest.fixture(autouse=True)
def one_office(monkeypatch):
    """Let `verify` use the LibreOffice that is running, since a start takes seconds."""
    monkeypatch.setattr(*RUNNING_OFFICE)
