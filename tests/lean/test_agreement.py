"""The checker in Lean beside the one in Rust. `scripts/test-lean` builds it, and keeps the Rust tests' proofs."""

import json
import re
import subprocess
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

import pytest

ROOT = Path(__file__).parents[2]
LEAN = ROOT / "lean/.lake/build/bin/graphgames-verify"
COMMAND = ROOT / "target/debug/graphgames"
KEPT = ROOT / "target/proofs"
PROOFS = ROOT / "crates/graphgames-cli/tests/data/proofs"
SAMPLES = sorted(PROOFS.glob("*-v[13].ggproof"))
SIDES = {"shannon": ("Short", "Cut"), "vertex-shannon": ("Short", "Cut"), "domination": ("Staller", "Dominator")}
TITLES = {"arc-kayles": "Arc Kayles", "node-kayles": "Node Kayles", "odd-deletion": "Odd vertex deletion"}


def run(*command, folder=None):
    return subprocess.run(command, cwd=folder, capture_output=True, text=True, timeout=600)


def verdicts(folder, names):
    """What is printed of each file that holds. Every other must get a reason."""
    ran = run(LEAN, *names, folder=folder)
    parts = re.split(r"^(\S+\.ggproof):\n", ran.stdout, flags=re.M)
    held = dict(zip(parts[1::2], parts[2::2], strict=True))
    refused = re.findall(r"^(\S+) proves nothing: \S", ran.stderr, re.M)
    assert sorted([*held, *refused]) == sorted(names) and ran.returncode == (1 if refused else 0), ran.stderr[-500:]
    return held


def assert_same_winners(text, claim):
    for starter in SIDES.get(claim["game"], ("Maker", "Breaker")):
        winner = starter if claim["outcome"] == "first" else claim["outcome"].title()
        moves = claim.get("moves_to_win", {}).get(starter.lower())
        end = "." if moves is None else f", and the number of moves needed is {moves}."
        assert f"\nIf {starter} starts, {winner} wins{end}\n" in text


def assert_same_law(text, claim):
    names, theorem = [parameter["name"] for parameter in claim["parameters"]], claim["theorem"]
    firsts = {parameter["name"]: parameter["first"] for parameter in claim["parameters"]}
    for name in names:
        later = ", ".join(f"{name} + {theorem['period'][name]}" if other == name else other for other in names)
        bounds = " and ".join(f"{other} ≥ {(theorem['from'] if other == name else firsts)[other]}" for other in names)
        assert f"\nG({later}) = G({', '.join(names)}) for every {bounds}.\n" in text
    if len(names) == 1:
        values = json.loads("[" + re.search(r"they are (.*)\.$", text, re.M)[1] + "]")
        assert values[claim["from"] - firsts[names[0]] :] == claim["values"]


def assert_same(text, claim, family="the shape below"):
    if "secured" in claim:
        return assert_same_winners(text, claim)
    game = "arc-kayles" if claim["game"] == "octal:0.07" else claim["game"]
    title = TITLES.get(game, game.replace("octal:", "The octal game "))
    if "theorem" in claim:
        assert text.startswith(f"{title} in normal play, on {family}, has Grundy values G(")
        return assert_same_law(text, claim)
    play, kind = ("misère", "misère ") if claim["misere"] else ("normal", "")
    fate = {"first": "won", "second": "lost"}[claim["outcome"]]
    value = "" if claim["grundy"] is None else f", and its {kind}Grundy value is {claim['grundy']}"
    assert text.startswith(f"{title} in {play} play, on the graph below, is {fate} by the player to move{value}.\n")
    moves = re.findall(r"^The move \{(.*)\} leaves the value (\d+)\.$", text, re.M)
    assert [{"move": move.split(", "), "grundy": int(left)} for move, left in moves] == claim.get("move_values", [])
    if "all_moves" in claim:
        assert claim["all_moves"] == ("There is no other move." in text or claim["grundy"] == 0)
    assert f"\nVertices ({claim['vertices'] - len(claim['removed'])}):" in text


def test_every_proof_of_the_rust_tests():
    claims = {path.stem + ".ggproof": json.loads(path.read_text()) for path in KEPT.glob("*.json")}
    names = sorted(claims)
    with ThreadPoolExecutor(2) as pool:
        batches = pool.map(lambda start: verdicts(KEPT, names[start::16]), range(16))
        held = {name: text for batch in batches for name, text in batch.items()}
    assert set(held) == {name for name in names if claims[name]}
    assert min(len(held), len(names) - len(held)) > 3000
    for mark in [b'"version":2', b'"parameters"', b'"tables"', b'"excluded"']:
        assert len({name in held for name in names if mark in (KEPT / name).read_bytes()}) == 2
    for name, text in held.items():
        assert_same(text, claims[name])


@pytest.mark.parametrize(
    "question",
    ["arc-kayles grid:8x8", "node-kayles petersen:27,2", "arc-kayles grid:4x7 --misere --removed 3,9 --move-values"],
)
def test_the_commands_proofs(question, tmp_path):
    proof = tmp_path / "p.ggproof"
    assert run(COMMAND, "solve", *question.split(), "--certificate", proof).returncode == 0
    assert_same(run(LEAN, proof).stdout, json.loads(run(COMMAND, "verify", proof, "--json").stdout))


def test_released_samples():
    assert SAMPLES
    for sample in [*SAMPLES, PROOFS.parent / "shannon-certificate-v1.json"]:
        assert_same(run(LEAN, sample).stdout, json.loads(run(COMMAND, "verify", sample, "--json").stdout))


@pytest.mark.parametrize(
    ("game", "board", "other"),
    [
        ("arc-kayles", "path:7", "spider:3,3"),
        ("node-kayles", "cycle:7", "path:7"),
        ("arc-kayles", "grid:3x4", "grid:4x3"),
        ("arc-kayles", "spider:1,0,2,3", "spider:1,1,4"),
        ("node-kayles", "petersen:7,2", "petersen:7,1"),
        ("node-kayles", "toeplitz:9,1,3", "toeplitz:9,1,4"),
        ("arc-kayles", "theta:1,3,4", "theta:1,4,3"),
        ("arc-kayles", "bridge(star:4; 1; cycle:3; 2; 3)", "bridge(star:4; 0; cycle:3; 2; 3)"),
        ("node-kayles", "attach(grid:2x2; 3; path:3; 1; 1)", "attach(grid:2x2; 3; path:3; 0; 1)"),
        ("node-kayles", "queens:4x5", "grid:4x5"),
        ("node-kayles", "queens:5", "queens:4"),
        ("domination", "grid:3x3", "queens:3"),
        ("vertex-shannon", "hex:5", "hex:4"),
        ("vertex-shannon", "hex:3x4", "hex:4x3"),
        ("shannon", "bridgit:4", "bridgit:5"),
        ("arc-kayles", "g6::I`ESxP`^F", "g6::I`ESxP`^N"),
        ("node-kayles", "g6:DQc", "g6:DQo"),
    ],
)
def test_a_board_by_its_name(game, board, other, tmp_path):
    proof = tmp_path / "proof"
    assert run(COMMAND, "solve", game, board, "--certificate", proof).returncode == 0
    right, wrong = (run(LEAN, proof, "--graph", name) for name in [board, other])
    assert (right.returncode, wrong.returncode, wrong.stdout) == (0, 1, "")
    assert f"on {board}" in right.stdout and "another graph" in wrong.stderr
    assert run(LEAN, proof, "--graph", "grid:x").returncode == 2


def agreed(folder, texts):
    """The names of the files that hold, which both checkers must agree on."""
    names = [f"{number}.ggproof" for number in range(len(texts))]
    for name, text in zip(names, texts, strict=True):
        (folder / name).write_text(text)
    held = set(verdicts(folder, names))
    assert held == {name for name in names if run(COMMAND, "verify", folder / name).returncode == 0}
    return held


def test_every_change_to_a_json_certificate_of_kayles(tmp_path):
    forged = []
    for path in sorted((ROOT / "crates/graphgames-check/tests/data").glob("*-kayles*.json")):
        sample = json.loads(path.read_text())
        changes = [{"outcome": side, "grundy": n} for side in ["first", "second", "cut"] for n in [None, 0, 1, 2]]
        changes += [{"misere": not sample["misere"]}, {"game": "arc-kayles"}, {"game": "node-kayles"}]
        changes += [{"removed": ids} for ids in [["0"], ["0", "0"], ["none"]]]
        for name in ["values", "excluded"]:
            facts = sample[name]
            changes += [{name: facts[:place] + facts[place + 1 :]} for place in range(len(facts))]
            changes += [
                {name: [*facts[::-1], [bits, n]]} for bits in ["0", "1", "3", "1B", "x", "fffff"] for n in [0, 1]
            ]
        forged += [json.dumps(sample | change) for change in changes]
    assert 0 < len(agreed(tmp_path, forged)) < len(forged) / 2


def test_every_change_to_a_shannon_certificate(tmp_path):
    forged = []
    for question in ["bridgit:3", "k4 --secured 2", "grid:2x3 --terminals 0 5", "complete:5 --terminals 0 1 2"]:
        run(COMMAND, "solve", "shannon", *question.split(), "--certificate", tmp_path / "c.json")
        text = json.dumps({**json.loads((tmp_path / "c.json").read_text()), "made_by": ""})
        for found in list(re.finditer(r"(?<![\w\"])\d+|null|\[\]", text)):
            changes = ["[1]", "[4]"] if found[0] == "[]" else ["0", "1", "3", "5", "null"]
            forged += [text[: found.start()] + change + text[found.end() :] for change in changes]
        forged += [re.sub(r'"outcome": "\w+"', f'"outcome": "{side}"', text) for side in ["short", "cut", "first"]]
    assert 0 < len(agreed(tmp_path, forged)) < len(forged) / 2


def test_the_graph_is_printed_as_plain_text(tmp_path):
    edges = [["a", "New York"], ["New York", "\x9b2J"], ["\x9b2J", "gone"], ["a", "a"], ["New York", "a"]]
    (tmp_path / "g.csv").write_text("from,to\n" + "".join(f"{a},{b}\n" for a, b in edges))
    run(COMMAND, "solve", "arc-kayles", "g.csv", "--removed", "gone", "--certificate", "p.ggproof", folder=tmp_path)
    assert run(LEAN, tmp_path / "p.ggproof").stdout.splitlines()[-2:] == [
        r'Vertices (3): a "New York" "\u{9b}2J"',
        r'Edges (2): a-"New York" "New York"-"\u{9b}2J"',
    ]


def test_damage_gets_a_reason(tmp_path):
    proof = sorted(PROOFS.glob("*-v1.ggproof"))[0].read_bytes()
    damaged = [proof[:end] for end in range(0, len(proof), 7)]
    damaged += [proof + b"\0", proof.replace(b"\n", b"\r\n"), proof[:17] + b"\xff" * 9, b'{"format": "other"}']
    for header in [b"[" * 300_000, b'{"version": 1e99999999999}', b"\xff", b"{}"]:
        length = bytes([len(header) & 127 | 128, len(header) >> 7 & 127 | 128, len(header) >> 14])
        damaged.append(proof[:17] + length + header)
    for number, content in enumerate(damaged):
        (tmp_path / f"{number}.ggproof").write_bytes(content)
    assert verdicts(tmp_path, ["missing.ggproof", *(f"{number}.ggproof" for number in range(len(damaged)))]) == {}
    ran = run(LEAN, "50.ggproof", folder=tmp_path)
    assert (ran.returncode, ran.stdout, ran.stderr) == (1, "", "50.ggproof proves nothing: the proof is cut off\n")
