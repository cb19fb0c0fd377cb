"""Derived recurrences beside the search and a recurrence written by hand, as whole processes on one thread."""

import json
from pathlib import Path

from harness import ROOT, WORK, Command, agree, baseline, graphgames, header, race, row, run, times

CHAIN = "chain(cycle:4; 0; 1; {n})"
#: The search's terms a second fall as the terms grow, so a short run flatters it.
SEARCHED = 100
SPIDERS = [(1, 2), (4, 4), (3, 20), (8, 8), (8, 40)]
PERIODS = [
    ("node-kayles", "path:{n}"),
    ("node-kayles", "toeplitz:{n},1,3"),
    ("arc-kayles", "spider:8,40,{n}"),
    ("arc-kayles", "spider:1,{m},{n}"),
    ("arc-kayles", "spider:2,{m},{n}"),
]


def sequence(game: str, family: str | Path, terms: int, *flags: str | Path) -> Command:
    return [graphgames(), "sequence", game, family, "--range", f"1..{terms}", "--threads", "1", "--json", *flags]


def chains() -> None:
    """A family of files hides its shape, so it is searched."""
    folder = WORK / "chains"
    folder.mkdir(parents=True, exist_ok=True)
    for n in range(1, SEARCHED + 1):
        run([graphgames(), "convert", CHAIN.format(n=n), "-o", folder / f"{n}.gml"])
    rows = [line.split("\t") for line in (ROOT / "crates/graphgames/tests/data/sequences.tsv").read_text().splitlines()]
    published = [int(value) for _, board, value, _ in rows if board.startswith("chain")]
    header("Node Kayles on linked 4-cycles", "Terms", "Seconds", "Terms a second", "Greatest value")
    known = published
    for family, terms in [(str(folder / "{n}.gml"), SEARCHED), (CHAIN, 10_000), (CHAIN, 30_000)]:
        ours = run(sequence("node-kayles", family, terms))
        found = json.loads(ours.output)
        agree(family, found["values"][: len(known)], known)
        known = found["values"]
        row([found["method"], terms, ours.seconds, round(terms / ours.seconds), max(known)])


def spiders() -> None:
    header("Arc Kayles, 3,000 terms", "spider.rs (s)", "graphgames (s)", "Time beside spider.rs")
    for a, b in SPIDERS:
        family = f"spider:{a},{b},{{n}}"
        theirs, ours = race([[baseline("spider"), str(a), str(b), "3000"], sequence("arc-kayles", family, 3000)])
        agree(family, json.loads(ours.output)["values"], json.loads(theirs.output))
        row([family, theirs.seconds, ours.seconds, times(ours.seconds / theirs.seconds)])


def two_legs() -> None:
    """One column of spiders needs the whole table. With a leg of 1 the last of it is where the period is proved."""
    header("Arc Kayles, m and n to 990", "legs.rs (s)", "graphgames (s)", "Time beside legs.rs")
    for a in (1, 2, 3):
        family = f"spider:{a},{{m}},{{n}}"
        column = ["sequence", "arc-kayles", family, "--range", "m=0..990", "--range", "n=990", "--json"]
        theirs, ours = race([[baseline("legs"), str(a), "990"], [graphgames(), *column]])
        agree(family, [value for (value,) in json.loads(ours.output)["values"]], json.loads(theirs.output))
        row([family, theirs.seconds, ours.seconds, times(ours.seconds / theirs.seconds)])


def periods() -> None:
    header("Game", "Family", "Period", "From", "Prove (s)", "Verify (s)", "Proof (kB)")
    proof = WORK / "period.ggproof"
    for game, family in PERIODS:
        proving = run(sequence(game, family, 1, "--prove", "--certificate", proof))
        checking = run([graphgames(), "verify", proof, "--graph", family, "--json"])
        claim = json.loads(checking.output)
        agree(family, json.loads(proving.output)["theorem"], claim["theorem"])
        size = round(proof.stat().st_size / 1000, 1)
        row(
            [
                game,
                family,
                claim["theorem"]["period"]["n"],
                claim["theorem"]["from"]["n"],
                proving.seconds,
                checking.seconds,
                str(size),
            ]
        )


def main() -> None:
    chains()
    spiders()
    two_legs()
    periods()
