"""What the benchmark scripts share: the built command and the generated scenarios."""
import os
import subprocess
import sys
from pathlib import Path

HERE = Path(__file__).resolve().parent
ROOT = HERE.parent.parent
BELLOWS = ROOT / "bellows"
TARGET = HERE.parent / "target"


def build():
    """Has the launcher build the jar now, so that no measurement includes that."""
    subprocess.run([BELLOWS, "--version"], check=True, stdout=subprocess.DEVNULL)


def outdated(file, source):
    return not file.exists() or file.stat().st_mtime < source.stat().st_mtime


def available(name):
    """Whether the scenario can be made: openb comes from a trace that is not part of the project."""
    return name != "openb" or "TRACES" in os.environ


def scenario(name):
    """The scenario's file, which is written on first use."""
    file, maker = TARGET / "bench" / f"{name}.yaml", HERE / "make_scenarios.py"
    if any(outdated(file, source) for source in HERE.glob("make_*.py")):
        subprocess.run([sys.executable, maker, file.parent, name], check=True)
    return file
