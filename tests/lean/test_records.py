"""The script that certifies the published records believes what Lean prints, and not its exit code."""

import os
import re
import shutil
import subprocess
import sys
from pathlib import Path

import pytest

ROOT = Path(__file__).parents[2]
LEAN = ROOT / "lean/.lake/build/bin/graphgames-verify"


def certify(folder, checker):
    script = [ROOT / "tools/results/records.py", folder, "arc-kayles grid:3x4", "--memory", "200M", "--lean", checker]
    path = f"{ROOT / 'target/debug'}:{os.environ['PATH']}"
    return subprocess.run(script, env={**os.environ, "PATH": path}, capture_output=True, text=True, timeout=600)


def test_the_checker_in_lean_passes(tmp_path):
    ran = certify(tmp_path, LEAN)
    assert (ran.returncode, ran.stderr) == (0, "")


def test_silence_does_not(tmp_path):
    assert "does not say" in certify(tmp_path, shutil.which("true")).stderr


@pytest.mark.parametrize(
    ("change", "words"),
    [
        ("s/value is /&1/", "does not say"),
        ("s/normal/misère/", "does not say"),
        ("s/grid:3x4/grid:3x5/", "does not say"),
    ],
)
def test_nor_does_another_claim(tmp_path, change, words):
    (checker := tmp_path / "checker").write_text(f"#!/bin/sh\n'{LEAN}' \"$@\" | sed '{change}'\n")
    checker.chmod(0o755)
    ran = certify(tmp_path, checker)
    assert ran.returncode == 1 and words in ran.stderr


@pytest.mark.parametrize(("change", "start", "words"), [("", 52, ""), ("s/52/51/", 52, "not say"), ("", 53, "has the")])
def test_a_period_must_be_the_pages_and_be_printed(tmp_path, change, start, words):
    (checker := tmp_path / "checker").write_text(f"#!/bin/sh\n'{LEAN}' \"$@\" | sed '{change}'\n")
    checker.chmod(0o755)
    call = f"import theorems; theorems.certify('node-kayles', 'path:{{n}}', 34, {{'n': {start}}}, '{checker}')"
    env = {**os.environ, "PATH": f"{ROOT / 'target/debug'}:{os.environ['PATH']}"}
    ran = subprocess.run(
        [sys.executable, "-c", call], cwd=ROOT / "tools/results", env=env, capture_output=True, text=True, timeout=600
    )
    assert ran.returncode == bool(words) and words in ran.stderr


def test_each_smallest_tree_by_its_code(tmp_path):
    rows = re.findall(r"^\| (\d+) \|.*``(.+)`` \|$", (ROOT / "docs/results.md").read_text(), re.M)
    assert len(rows) == 12
    for value, code in rows:
        proof = tmp_path / f"{value}.ggproof"
        solve = [ROOT / "target/debug/graphgames", "solve", "arc-kayles", f"g6:{code}", "--certificate", proof]
        subprocess.run(solve, capture_output=True, check=True, timeout=600)
        said = subprocess.run([LEAN, proof, "--graph", f"g6:{code}"], capture_output=True, text=True, timeout=600)
        assert f"on g6:{code}, is won by the player to move, and its Grundy value is {value}.\n" in said.stdout
