"""Check that installing sheetgen needs no compiler, on each system and version of Python.

    .venv/bin/python scripts/wheels.py

It needs the network, and takes a few minutes. Run it after a change to the dependencies.
"""

import subprocess
import sys
import tomllib
from functools import cache
from importlib.metadata import PathDistribution
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import NamedTuple
from zipfile import Path as ZipPath

from packaging.requirements import Requirement
from packaging.utils import canonicalize_name, parse_wheel_filename

ROOT = Path(__file__).resolve().parents[1]
PYTHONS = ("3.11", "3.12", "3.13", "3.14", "3.15")
# Where it finds no compiler, PyYAML's own build leaves out the part that is written in C.
BUILDS_WITHOUT_COMPILER = {"pyyaml"}


class System(NamedTuple):
    name: str
    sys_platform: str
    machine: str
    wheel_tags: list[str]


def linux_tags(machine: str) -> list[str]:
    """The wheels that glibc 2.28 can run. pip does not add the older tags by itself."""
    tags = [f"manylinux_2_{minor}_{machine}" for minor in range(17, 29)]
    return [*tags, f"manylinux2014_{machine}"]


SYSTEMS = (
    System("Windows", "win32", "AMD64", ["win_amd64"]),
    System("Windows", "win32", "ARM64", ["win_arm64"]),
    System("Darwin", "darwin", "x86_64", ["macosx_11_0_x86_64"]),
    System("Darwin", "darwin", "arm64", ["macosx_11_0_arm64"]),
    System("Linux", "linux", "x86_64", linux_tags("x86_64")),
    System("Linux", "linux", "aarch64", linux_tags("aarch64")),
)


class Target(NamedTuple):
    system: System
    python: str

    def needs(self, requirement: Requirement, extras: set[str]) -> bool:
        """Evaluate a requirement's marker for this target. pip would use the running machine."""
        if requirement.marker is None:
            return True
        environment = {
            "os_name": "nt" if self.system.name == "Windows" else "posix",
            "sys_platform": self.system.sys_platform,
            "platform_system": self.system.name,
            "platform_machine": self.system.machine,
            "python_version": self.python,
            "python_full_version": f"{self.python}.0",
            "implementation_name": "cpython",
            "platform_python_implementation": "CPython",
        }
        marker = requirement.marker
        return any(marker.evaluate(environment | {"extra": extra}) for extra in {"", *extras})


def pip(*words: str) -> subprocess.CompletedProcess[str]:
    command = [sys.executable, "-m", "pip", "--disable-pip-version-check", *words]
    return subprocess.run(command, capture_output=True, text=True, check=False)


@cache
def releases(name: str, python: str) -> list[str]:
    """List a library's versions for one version of Python, with or without a wheel."""
    answer = pip("index", "versions", "--python-version", python, name)
    if answer.returncode:
        sys.exit(answer.stderr)
    return answer.stdout.partition("Available versions: ")[2].splitlines()[0].split(", ")


def download(wanted: list[Requirement], target: Target, folder: Path) -> bool:
    """Download a wheel of each library, and tell whether all of them have one."""
    options = ["--no-deps", "--only-binary", ":all:", "--python-version", target.python]
    options += [f"--platform={tag}" for tag in target.system.wheel_tags]
    names = [f"{library.name}{library.specifier}" for library in wanted]
    return pip("download", *options, "--dest", str(folder), *names).returncode == 0


def needs_of(library: Requirement, target: Target, folder: Path) -> list[Requirement] | None:
    """List what a downloaded library needs in turn. None if pip would build it from source."""
    for wheel in folder.glob("*.whl"):
        name, version, _, _ = parse_wheel_filename(wheel.name)
        if name != canonicalize_name(library.name) or version not in library.specifier:
            continue
        if not wheel.name.endswith("-any.whl"):
            # An older release with a wheel is no help, since pip prefers the newest one.
            newest = next(iter(library.specifier.filter(releases(name, target.python))))
            if newest != str(version):
                continue
        about = next(part for part in ZipPath(wheel).iterdir() if part.name.endswith(".dist-info"))
        needs = map(Requirement, PathDistribution(about).requires or ())
        return [need for need in needs if target.needs(need, library.extras)]
    return None


def without_wheel(wanted: list[Requirement], target: Target, folder: Path) -> set[str]:
    """Name the libraries that have no wheel, among these and all that they need."""
    missing, seen = set(), set()
    while wanted:
        seen.update(wanted)
        if not download(wanted, target, folder):
            for library in wanted:
                download([library], target, folder)
        following = set()
        for library in wanted:
            needs = needs_of(library, target, folder)
            if needs is None:
                missing.add(canonicalize_name(library.name))
            else:
                following.update(needs)
        wanted = list(following - seen)
    return missing


def check(dependencies: list[Requirement], target: Target) -> bool:
    """Print one line about the target, and tell whether sheetgen installs there."""
    wanted = [library for library in dependencies if target.needs(library, set())]
    left_out = {library.name for library in dependencies} - {library.name for library in wanted}
    remarks = []
    with TemporaryDirectory() as folder:
        missing = without_wheel(wanted, target, Path(folder))
        for name in sorted(left_out):
            allowed = [library for library in dependencies if library.name == name]
            has_wheel = download(allowed[:1], target, Path(folder))
            remarks.append(f"without {name}" + (", WHICH NOW HAS A WHEEL" if has_wheel else ""))
    remarks += [f"{name} from source" for name in sorted(missing)]
    installs = missing <= BUILDS_WITHOUT_COMPILER
    place = f"{target.system.name} {target.system.machine}"
    verdict = "ok" if installs else "NEEDS A COMPILER"
    print(f"{place:15} {target.python}  {'; '.join([verdict, *remarks])}", flush=True)
    return installs


def main() -> None:
    project = tomllib.loads((ROOT / "pyproject.toml").read_text("utf-8"))["project"]
    dependencies = [Requirement(line) for line in project["dependencies"]]
    targets = [Target(system, python) for system in SYSTEMS for python in PYTHONS]
    results = [check(dependencies, target) for target in targets]
    sys.exit(0 if all(results) else 1)


if __name__ == "__main__":
    main()
