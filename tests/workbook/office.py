"""Editing a workbook in real LibreOffice, with a Basic macro in a throwaway profile.

LibreOffice is slow to start, so each test process keeps one running and hands it jobs as files.
The profile has the default settings: nothing is recalculated when a workbook opens.
"""

import atexit
import os
import shutil
import signal
import subprocess
import time
import warnings
from functools import cache
from pathlib import Path
from tempfile import mkdtemp
from xml.sax.saxutils import escape

from sheetgen.workbook.names import ROSTER_HEADER
from sheetgen.workbook.programs.libreoffice import find_libreoffice
from tests.programs import refuse_unmarked_test

SECONDS_FOR_A_JOB = 900
PROFILE = {
    "registrymodifications.xcu": """<oor:items xmlns:oor="http://openoffice.org/2001/registry">
<item oor:path="/org.openoffice.Setup/Office"><prop oor:name="ooSetupInstCompleted" oor:op="fuse">
<value>true</value></prop></item></oor:items>""",
    "basic/script.xlc": """<library:libraries xmlns:library="http://openoffice.org/2000/library">
<library:library library:name="Standard" library:link="false"/></library:libraries>""",
    "basic/Standard/script.xlb": """<library:library library:name="Standard"
xmlns:library="http://openoffice.org/2000/library"><library:element library:name="Jobs"/>
</library:library>""",
}
# Each job gets a library of its own, since the one that is running cannot change.
RUN_JOBS = """
Sub Main
  files = createUnoService("com.sun.star.ucb.SimpleFileAccess")
  Do While files.exists("{folder}")
    If files.exists("{folder}/job.bas") Then
      RunJob(files)
      files.kill("{folder}/job.bas")
    End If
    Wait 20
  Loop
  StarDesktop.terminate()
End Sub

Sub RunJob(files)
  Static count
  count = count + 1
  text = createUnoService("com.sun.star.io.TextInputStream")
  text.setInputStream(files.openFileRead("{folder}/job.bas"))
  code = text.readString(Array(), False)
  text.closeInput()
  BasicLibraries.createLibrary("Job" & count).insertByName("Edits", code)
  factory = createUnoService("com.sun.star.script.provider.MasterScriptProviderFactory")
  url = "vnd.sun.star.script:Job" & count & ".Edits.Main?language=Basic&location=application"
  factory.createScriptProvider("").getScript(url).invoke(Array(), Array(), Array())
  BasicLibraries.removeLibrary("Job" & count)
End Sub
"""
MACRO = """
Dim book, roster, header

Function Column(label)
  For n = 0 To 500
    heading = roster.getCellByPosition(n, header).String
    If heading = "Aged at the start" Then heading = "Aged"
    If heading = label Then Column = n : Exit Function
  Next
End Function

Function Cell(label, person)
  Cell = roster.getCellByPosition(Column(label), header + person)
End Function

Function Named(name, place)
  Named = book.NamedRanges.getByName(name).ReferredCells.getCellByPosition(0, place - 1)
End Function

Function Whole(first, last)
  Whole = roster.getCellRangeByPosition(0, header + first, 400, header + last)
End Function

Sub SortBy(label, people)
  Dim keys(0) As New com.sun.star.table.TableSortField
  keys(0).Field = Column(label)
  keys(0).IsAscending = False
  Whole(1, people).sort(Array(Setting("SortFields", keys()), Setting("ContainsHeader", False)))
End Sub

Sub Go(cells)
  book.CurrentController.select(cells)
End Sub

Sub Dispatch(name, Optional settings)
  If IsMissing(settings) Then settings = Array()
  helper = createUnoService("com.sun.star.frame.DispatchHelper")
  helper.executeDispatch(book.CurrentController.Frame, ".uno:" & name, "", 0, settings)
End Sub

Sub Enter(where, text)
  Go(where)
  Dispatch("EnterString", Array(Setting("StringName", text)))
End Sub

Sub OpenBook(url)
  book = StarDesktop.loadComponentFromURL(url, "_blank", 0, Array(Setting("Hidden", True)))
  roster = book.Sheets.getByName("Roster")
  header = Named("{header}", 1).CellAddress.Row
End Sub

Sub Save(url)
  book.calculateAll()
  book.storeToURL(url, Array(Setting("FilterName", "Calc MS Excel 2007 XML")))
  book.close(True)
End Sub

Sub SaveAndStartOver(url)
  Save(url)
  OpenBook("{source}")
End Sub

Function Setting(name, value)
  Dim one As New com.sun.star.beans.PropertyValue
  one.Name = name : one.Value = value
  Setting = one
End Function

Sub Main
  On Error GoTo Failed
  OpenBook("{source}")
  {edits}
  Save("{target}")
  Exit Sub
Failed:
  message = Error$ & " in line " & Erl
  If Not IsNull(book) And Not IsEmpty(book) Then book.close(True)
  Open "{log}.draft" For Output As #1
  Print #1, message
  Close #1
  Name "{log}.draft" As "{log}"
End Sub
"""


class OfficeQuitError(Exception):
    """LibreOffice crashed, or the macro is not valid Basic."""


class Office:
    """A LibreOffice that runs one Basic macro after another."""

    def __init__(self):
        self.folder = Path(mkdtemp(prefix="sheetgen-office-"))
        self.log = self.folder / "error.txt"
        code = escape(RUN_JOBS.format(folder=self.folder.as_uri()))
        module = (
            '<script:module xmlns:script="http://openoffice.org/2000/script" script:name="Jobs" '
            f'script:language="StarBasic">{code}</script:module>'
        )
        for name, xml in (PROFILE | {"basic/Standard/Jobs.xba": module}).items():
            path = self.folder / "user" / name
            path.parent.mkdir(parents=True, exist_ok=True)
            path.write_text(xml, "utf-8")
        profile = f"-env:UserInstallation={self.folder.as_uri()}"
        command = [find_libreoffice(), profile, "--headless", "macro:///Standard.Jobs.Main"]
        self.output = self.folder / "output.txt"
        with self.output.open("wb") as output:
            self.process = subprocess.Popen(
                command, stdout=output, stderr=output, start_new_session=True
            )

    def run(self, code):
        """Run the macro's Main, and wait for it to end or to report an error."""
        draft, job = self.folder / "draft.bas", self.folder / "job.bas"
        draft.write_text(code, "utf-8")
        draft.rename(job)
        deadline = time.monotonic() + SECONDS_FOR_A_JOB
        while job.exists() and not self.log.exists():
            if self.process.poll() is not None:
                said = self.output.read_text("utf-8", errors="replace")
                raise OfficeQuitError(f"LibreOffice quit with code {self.process.poll()}.\n{said}")
            assert time.monotonic() < deadline, "LibreOffice did not finish the macro."
            time.sleep(0.02)

    def close(self):
        """End LibreOffice, and remove its profile."""
        if self.process.poll() is None:
            os.killpg(self.process.pid, signal.SIGKILL)
            self.process.wait()
        shutil.rmtree(self.folder, ignore_errors=True)


@cache
def running_office():
    """Give this process's LibreOffice, which starts at the first call."""
    office = Office()
    atexit.register(office.close)
    return office


def edit_in_libreoffice(source, target, edits):
    """Open the source, make the edits, which are lines of Basic, and save it as the target."""
    refuse_unmarked_test("LibreOffice")
    try:
        return _edit(source, target, edits)
    except OfficeQuitError as error:
        # It crashes now and then in a long macro. A fault of ours would stop a new one too.
        warnings.warn(f"Trying again in a new LibreOffice. {error}", stacklevel=2)
        source.with_name(f".~lock.{source.name}#").unlink(missing_ok=True)  # or it will not open
        return _edit(source, target, edits)


def _edit(source, target, edits):
    office = running_office()
    log = office.log
    urls = {"source": source, "target": target, "log": log}
    uris = {name: path.resolve().as_uri() for name, path in urls.items()}
    try:
        office.run(MACRO.format(edits=edits, header=ROSTER_HEADER, **uris))
        assert not log.exists(), log.read_text()
        assert target.exists(), "Nothing was saved. Is the macro valid Basic?"
    except BaseException:
        # A failed macro may leave anything open, so the next test gets a new LibreOffice.
        office.close()
        running_office.cache_clear()
        raise
    return target


def resave_in_libreoffice(paths, folder):
    """Recalculate and save each into the folder, as sheetgen does with a new LibreOffice."""
    folder.mkdir(parents=True, exist_ok=True)
    return [edit_in_libreoffice(path, folder / path.name, "") for path in paths]
