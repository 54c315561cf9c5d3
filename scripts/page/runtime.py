"""What the page's worker needs: Pyodide, the libraries and sheetgen itself."""

import hashlib
import io
import json
import subprocess
import sys
import tomllib
from collections.abc import Iterator
from importlib.metadata import Distribution, distribution
from importlib.resources import files
from pathlib import Path
from tempfile import TemporaryDirectory
from zipfile import ZipFile, ZipInfo

from packaging.requirements import Requirement
from packaging.utils import canonicalize_name

from sheetgen.printing.layout.themes import THEMES

ROOT = Path(__file__).resolve().parents[2]
PAGE = ROOT / "page"
PYODIDE = PAGE / "node_modules" / "pyodide"
CACHE = ROOT / "build" / "page"

# These cannot run in a browser, or serve only PDFs and the command line.
_LEFT_OUT = {"click", "ironcalc", "pypdf", "quicktions", "rich", "weasyprint"}
# These have wheels for Pyodide. Every other library runs without its compiled parts.
_COMPILED = {"pydantic-core", "python-calamine"}
_NATIVE = (".so", ".pyd", ".dylib", ".pyc", ".c", ".pyx", ".pyi", "RECORD")

# The page must stay under 25 MB. sheetgen only measures letters, and needs no tools of Python's.
_FONT_TOOLS = "ufoLib subset varLib designspaceLib cffLib colorLib merge voltLib svgLib cu2qu qu2cu"
_UNUSED = (
    "pydantic/v1/",
    *(f"fontTools/{part}/" for part in _FONT_TOOLS.split()),
    *("_pyrepl/", "unittest/", "wsgiref/", "xmlrpc/"),
    *("doctest.py", "mailbox.py", "pdb.py", "pydoc.py"),
)
_NO_DOCSTRINGS = 2

Files = dict[str, bytes]


def runtime() -> Files:
    info = json.loads((PYODIDE / "pyodide-lock.json").read_text("utf-8"))["info"]
    libraries: Files = {}
    for library in _libraries():
        is_compiled = canonicalize_name(library.name) in _COMPILED
        libraries |= _wheel(library, info) if is_compiled else _installed(library)
    stdlib = _unzipped(PYODIDE / "python_stdlib.zip")
    stdlib = {name: content for name, content in stdlib.items() if not name.startswith(_UNUSED)}
    site = _compiled(libraries, "libraries", _NO_DOCSTRINGS) | _compiled(_sheetgen(), "sheetgen")
    return {
        "wasm": (PYODIDE / "pyodide.asm.wasm").read_bytes(),
        "lock": json.dumps({"info": info, "packages": {}}).encode(),
        "stdlib": _zipped(_compiled(stdlib, "stdlib", _NO_DOCSTRINGS)),
        "site": _zipped(site),
    }


def pyodide_script() -> str:
    """Only a classic worker starts from file://. Pyodide refuses one, if it sees importScripts."""
    module = (PYODIDE / "pyodide.asm.mjs").read_text("utf-8")
    module = module.replace("import.meta.url", "self.location.href")
    script = module.replace("export default _createPyodideModule;", "")
    loader = (PYODIDE / "pyodide.js").read_text("utf-8")
    return f"self.importScripts = undefined;\n{loader}\n{script}\n"


def _libraries() -> list[Distribution]:
    """The project's dependencies and theirs, as installed under requirements.lock."""
    project = tomllib.loads((ROOT / "pyproject.toml").read_text("utf-8"))["project"]
    waiting, found = list(project["dependencies"]), {}
    while waiting:
        wanted = Requirement(waiting.pop())
        name = canonicalize_name(wanted.name)
        applies = wanted.marker is None or wanted.marker.evaluate({"extra": ""})
        if applies and name not in _LEFT_OUT and name not in found:
            found[name] = distribution(name)
            waiting += found[name].requires or ()
    return [found[name] for name in sorted(found)]


def _installed(library: Distribution) -> Files:
    """Of a family's many fonts, only those that are printed in."""
    fonts = {font.file.name for theme in THEMES.values() for font in theme.fonts}
    return {
        file.as_posix(): file.read_binary()
        for file in library.files or ()
        if ".." not in file.parts and not file.name.endswith(_NATIVE)
        if not file.as_posix().startswith(_UNUSED)
        if file.suffix != ".ttf" or file.name in fonts
    }


def _wheel(library: Distribution, info: dict[str, str]) -> Files:
    platform = f"pyemscripten_{info['abi_version']}_wasm32"
    folder = CACHE / f"{library.name}-{library.version}-{platform}"
    if not any(folder.glob("*.whl")):
        pip = [sys.executable, "-m", "pip", "download", "-q", "--disable-pip-version-check"]
        target = ["--python-version", info["python"], "--platform", platform]
        wanted = ["--no-deps", "--only-binary", ":all:", f"{library.name}=={library.version}"]
        subprocess.run([*pip, *target, *wanted, "-d", folder], check=True)
    return _unzipped(next(folder.glob("*.whl")))


def _sheetgen() -> Files:
    def walk(package: str) -> Iterator[tuple[str, bytes]]:
        folder = Path(str(files(package)))
        for path in sorted(folder.rglob("*")):
            if path.is_file() and "__pycache__" not in path.parts:
                name = Path(*package.split("."), path.relative_to(folder))
                yield name.as_posix(), path.read_bytes()

    return dict((*walk("sheetgen"), *walk("sheetgen.rulesets"), *walk("sheetgen.templates")))


def _compiled(sources: Files, name: str, optimize: int = 0) -> Files:
    """Kept between builds, for as long as the sources and Pyodide stay the same."""
    archive = _zipped(sources)
    digest = hashlib.sha256(archive + (PYODIDE / "package.json").read_bytes()).hexdigest()
    kept = CACHE / f"{name}-{digest[:16]}.zip"
    if not kept.exists():
        CACHE.mkdir(parents=True, exist_ok=True)
        for stale in CACHE.glob(f"{name}-*.zip"):
            stale.unlink()
        with TemporaryDirectory(dir=CACHE) as folder:
            source, target = Path(folder, "in.zip"), Path(folder, "out.zip")
            source.write_bytes(archive)
            script = PAGE / "tools" / "compile.mjs"
            subprocess.run(["node", script, source, target, str(optimize)], check=True)
            target.replace(kept)
    return _unzipped(kept)


def _unzipped(path: Path) -> Files:
    with ZipFile(path) as archive:
        return {name: archive.read(name) for name in archive.namelist() if name[-1] != "/"}


def _zipped(contents: Files) -> bytes:
    """Not compressed: the page compresses each archive whole, which comes out smaller."""
    buffer = io.BytesIO()
    with ZipFile(buffer, "w") as archive:
        for name, content in contents.items():
            archive.writestr(ZipInfo(name), content)
    return buffer.getvalue()
