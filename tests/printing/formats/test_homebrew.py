"""Finding Homebrew's Pango on Apple silicon, imitated with the system's own libraries."""

import os
import subprocess
import sys
from pathlib import Path

import pytest

# The names that Homebrew gives to what WeasyPrint loads.
LIBRARIES = (
    "gobject-2.0",
    "pango-1.0",
    "pangoft2-1.0",
    "harfbuzz",
    "harfbuzz-subset",
    "fontconfig",
)

# Python has the code of its search on macOS everywhere. Nothing else may find a library here.
AS_ON_A_MAC = """
import ctypes.util, platform, sys
from ctypes.macholib.dyld import dyld_find
import cffi

def find_library(name):
    try:
        return dyld_find(f"lib{name}.dylib")
    except ValueError:
        return None

def dlopen(self, name, flags=0, real=cffi.FFI.dlopen):
    path = find_library(name)
    if path is None:
        raise OSError(f"cannot load {name}")
    return real(self, path, flags)

cffi.FFI.dlopen = dlopen
platform.system = lambda: "Darwin"
platform.machine = lambda: sys.argv[1]

from sheetgen.printing.formats.pdf import MissingPangoError, require_pango
try:
    require_pango()
    print("found")
except MissingPangoError:
    print("missing")
"""


@pytest.fixture
def homebrew(tmp_path):
    (tmp_path / "lib").mkdir()
    for name in LIBRARIES:
        patterns = [f"usr/lib/*/lib{name}.so.*", f"usr/lib*/lib{name}.so.*"]
        patterns += [f"{folder}/lib/lib{name}.dylib" for folder in ("opt/homebrew", "usr/local")]
        real = next(path for pattern in patterns for path in Path("/").glob(pattern))
        (tmp_path / "lib" / f"lib{name}.dylib").symlink_to(real)
    return tmp_path


@pytest.mark.parametrize(
    ("machine", "own_folders", "outcome"),
    [("arm64", "", "found"), ("arm64", "/nowhere", "found"), ("x86_64", "", "missing")],
)
def test_homebrews_folder_is_searched_on_apple_silicon(homebrew, machine, own_folders, outcome):
    settings = {"HOMEBREW_PREFIX": str(homebrew), "DYLD_FALLBACK_LIBRARY_PATH": own_folders}
    command = [sys.executable, "-c", AS_ON_A_MAC, machine]
    said = subprocess.check_output(command, env=os.environ | settings, text=True)
    assert said.strip() == outcome
