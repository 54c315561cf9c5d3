"""A pytest plugin for the marker `program`: the test needs LibreOffice, Gnumeric or a browser.

A test gets the marker by itself if its code, fixtures, helpers or parameters name such a program.
Write `@pytest.mark.program` where that misses one. Without it, starting a program fails the test.
"""

import inspect
import os
import sys
from functools import cache
from pathlib import Path
from types import CodeType

import pytest

# A name or a whole text in a test's code that shows its need.
SIGNS = {
    "edit_in_libreoffice",
    "resave_in_libreoffice",
    "only_libreoffice",
    "libreoffice",
    "soffice",
    "ssconvert",
    "sync_playwright",
    "ENGINES",
}
# How the programs' file names begin. Playwright starts its browsers through Node.
PROGRAMS = ("soffice", "libreoffice", "ssconvert", "chrom", "firefox", "webkit", "node")
TESTS = Path(__file__).parent

running_test = None


def pytest_configure(config):
    config.addinivalue_line("markers", "program: needs LibreOffice, Gnumeric or a browser")
    sys.addaudithook(watch_new_processes)


def pytest_itemcollected(item):
    if needs_a_program(item):
        item.add_marker("program")


@pytest.hookimpl(wrapper=True)
def pytest_runtest_protocol(item):
    global running_test
    running_test = item
    try:
        return (yield)
    finally:
        running_test = None


def refuse_unmarked_test(program):
    """Fail the running test unless it has the marker."""
    if running_test and not running_test.get_closest_marker("program"):
        pytest.fail(f"This test uses {program}. Mark it with @pytest.mark.program.")


def watch_new_processes(event, details):
    if event == "subprocess.Popen":
        name = Path(os.fsdecode(details[0])).name
        if name.lower().startswith(PROGRAMS):
            refuse_unmarked_test(name)


def needs_a_program(item):
    if hasattr(item, "callspec") and "libreoffice" in item.callspec.id.split("-"):
        return True
    functions = [item.function]
    for fixtures in item._fixtureinfo.name2fixturedefs.values():
        functions += [fixture.func for fixture in fixtures]
    return any(map(names_a_program, functions))


@cache
def names_a_program(function):
    """Whether the function has one of the signs, or a helper that it calls has."""
    waiting, seen = [function], set()
    while waiting:
        function = inspect.unwrap(waiting.pop())
        if function in seen or not is_test_code(function):
            continue
        seen.add(function)
        words = words_in(function.__code__)
        if words & SIGNS:
            return True
        for word in words:
            helper = function.__globals__.get(word)
            if inspect.isroutine(helper):
                waiting.append(helper)
    return False


def is_test_code(function):
    if not inspect.isfunction(function):
        return False
    return Path(function.__code__.co_filename).is_relative_to(TESTS)


def words_in(code):
    """Give the names and texts in compiled code."""
    words = {*code.co_names, *code.co_varnames}
    constants = list(code.co_consts)
    while constants:
        constant = constants.pop()
        if isinstance(constant, str):
            words.add(constant)
        elif isinstance(constant, tuple):
            constants += constant
        elif isinstance(constant, CodeType):
            words |= words_in(constant)
    return words
