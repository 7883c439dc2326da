import os
import subprocess
from collections.abc import Callable
from pathlib import Path

import pytest

import pdsreach


@pytest.fixture(autouse=True)
def in_checkout(monkeypatch: pytest.MonkeyPatch) -> None:
    monkeypatch.chdir(Path(__file__).parents[2])


@pytest.fixture
def lock() -> pdsreach.System:
    return pdsreach.System.load("examples/lock.pds")


@pytest.fixture
def monitor() -> pdsreach.System:
    """It forbids locking twice in a row."""
    return pdsreach.System.parse("""
        init open <>  target twice <>
        open <> --> shut <> "lock"
        shut <> --> open <> "unlock"
        shut <> --> twice <> "lock"
    """)


@pytest.fixture
def command() -> Callable[..., str]:
    """Runs one of the commands, and gives its output."""
    if "PDSREACH_BIN" not in os.environ:
        pytest.skip("the commands are not built")

    def run(name: str, *arguments: object) -> str:
        line = [Path(os.environ["PDSREACH_BIN"], name), *map(str, arguments)]
        return subprocess.run(line, capture_output=True, text=True).stdout

    return run
