"""Theorems about whole families, by their names. `test_agreement.py` has the Rust tests' own proofs of periods."""

import json

import pytest
from test_agreement import COMMAND, LEAN, PROOFS, assert_same, run, verdicts

SAMPLES = PROOFS.parent / "periods"


def prove(folder, game, family):
    proof = folder / "period.ggproof"
    made = run(COMMAND, "sequence", game, family, "--range", "5..6", "--prove", "--certificate", proof)
    assert made.returncode == 0, made.stderr
    return proof


@pytest.mark.parametrize(
    ("sample", "family"),
    [
        ("toeplitz-v2", "toeplitz:{n},1,3"),
        ("spider-v2", "spider:2,2,{n}"),
        ("grid-v2", "grid:3x{n}"),
        ("legs-v4", "spider:2,{m},{n}"),
        ("tables-v4", None),
    ],
)
def test_released_samples(sample, family):
    proof = SAMPLES / f"{sample}.ggproof"
    claim = json.loads(run(COMMAND, "verify", proof, "--json").stdout)
    assert_same(run(LEAN, proof).stdout, claim)
    if family:
        assert_same(run(LEAN, proof, "--graph", family).stdout, claim, family)


@pytest.mark.parametrize(
    ("game", "family", "other"),
    [
        ("node-kayles", "path:{n}", "cycle:{n}"),
        ("node-kayles", "path:{2*n+1}", "path:{2*n}"),
        ("arc-kayles", "cycle:{n}", "path:{n}"),
        ("arc-kayles", "spider:3,4,{n}", "spider:2,5,{n}"),
        ("octal:0.33", "spider:1,{m+n},{n}", "spider:1,{m},{n}"),
        ("octal:0.33", "spider:{l},{m},{n}", "spider:{m},{n}"),
        ("octal:0.3", "grid:1x{n}", "grid:2x{n}"),
        ("octal:0.01", "grid:2x{n}", "grid:3x{n}"),
        ("octal:0.01", "grid:{n}x3", "grid:{n}x2"),
        ("node-kayles", "petersen:{n},1", "petersen:{n},2"),
        ("node-kayles", "toeplitz:{n},1,3", "toeplitz:{n},1,2"),
        ("octal:0.33", "theta:2,3,{n}", "theta:1,4,{n}"),
        ("octal:0.33", "theta:2,{m},{n}", "theta:3,{m},{n}"),
        ("octal:0.33", "attach(cycle:{m}; 0; path:{n}; 0; 1)", "attach(cycle:{m+1}; 0; path:{n}; 0; 1)"),
        ("octal:0.33", "attach(grid:2x3; 1; path:{n}; 0; 1)", "attach(grid:2x3; 0; path:{n}; 0; 1)"),
        ("odd-deletion", "bridge(star:3; 0; spider:1,{m}; 0; {n})", "bridge(star:3; 0; spider:1,{m}; 1; {n})"),
    ],
)
def test_a_family_by_its_name(game, family, other, tmp_path):
    proof = prove(tmp_path, game, family)
    claim = json.loads(run(COMMAND, "verify", proof, "--graph", family, "--json").stdout)
    assert_same(run(LEAN, proof, "--graph", family).stdout, claim, family)
    wrong = run(LEAN, proof, "--graph", other)
    assert (wrong.returncode, wrong.stdout) == (1, "") and "another family" in wrong.stderr


def test_other_spellings(tmp_path):
    proof = prove(tmp_path, "octal:0.33", "spider:1,2,{m},{2*n}")
    for same in ["spider:{n+n},2,{m},1", "spider:1,2,{a},{2b}", "attach(spider:2,1,{m}; 0; path:{2*n}; 0; 1)"]:
        assert f", on {same}, has" in run(LEAN, proof, "--graph", same).stdout
    assert "another family" in run(LEAN, proof, "--graph", "spider:1,2,3,4").stderr
    assert "not a family" in run(LEAN, SAMPLES / "tables-v4.ggproof", "--graph", "path:{n}").stderr
    for nonsense in ["path:{}", "path:{m*n}", "path:{n**2}", "path:{9-n}", "path:{n}}", "hex:{n}", "path:{n"]:
        assert run(LEAN, proof, "--graph", nonsense).returncode == 2, nonsense


@pytest.mark.parametrize("sample", ["legs-v4", "toeplitz-v2"])
def test_every_change_to_a_digit(sample, tmp_path):
    proof = (SAMPLES / f"{sample}.ggproof").read_bytes()
    places = [place for place, byte in enumerate(proof[:600]) if chr(byte).isdigit()][:60]
    names = [f"{place}.ggproof" for place in places]
    for name, place in zip(names, places, strict=True):
        (tmp_path / name).write_bytes(proof[:place] + bytes([proof[place] ^ 1]) + proof[place + 1 :])
    held = verdicts(tmp_path, names)
    claims = {name: json.loads(run(COMMAND, "verify", tmp_path / name, "--json").stdout) for name in names}
    assert set(held) == {name for name in names if claims[name]["valid"]}
    assert 0 < len(held) < len(names) / 2
    for name, text in held.items():
        assert_same(text, claims[name])
