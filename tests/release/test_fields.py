"""The JSON fields and CSV columns. A line of `fields.txt` that goes or changes breaks users' programs.

After an addition, `UPDATE_FIELDS=1 tests/release/run` rewrites it.
"""

import json
import os

from command import shell
from conftest import ROOT

INPUTS = r"""
    printf 'Ch\nDhc\nbad\n' > in.g6
    printf '101\n011\n' > matrix.txt
    printf 'Oslo,Rome,3\nDublin,Paris,2\n' > links.csv
    printf '{}' > empty.json
    graphgames solve shannon lesson --certificate shannon.json
    graphgames solve arc-kayles path:4 --move-values --certificate kayles.ggproof
"""
COMMANDS = """
    info k4
    boards
    convert k4 --to graph6
    convert k4 -o k4.gml
    draw k4 -o k4.svg
    solve shannon bridgit:2
    solve arc-kayles grid:3x4 --move-values
    solve node-kayles path:3 --move-values
    solve arc-kayles grid:9x9 --timeout 0
    solve odd-deletion path:4
    solve octal:0.33 path:4 --move-values
    solve vertex-shannon hex:3 --moves-to-win
    solve domination path:4 --moves-to-win --certificate domination.ggproof
    verify domination.ggproof
    network risk --terminals Peru,Egypt,Japan --without-site China
    solve matroid matrix.txt --element 3
    verify shannon.json
    verify kayles.json
    verify kayles.ggproof
    verify kayles.ggproof --memory 1K
    verify empty.json
    shell risk Peru 1
    kernel risk Peru 1
    layers risk Peru
    move shannon lesson --level perfect
    match shannon lesson easy hard --games 2
    network examples/backbone.graphml
    reinforce examples/backbone.graphml
    reinforce examples/backbone.graphml --candidates links.csv
    batch arc-kayles in.g6 --store s.db
    batch arc-kayles in.g6 --summary
    merge s.db -o all.db
    sequence arc-kayles path:{n} --range 1..200
    sequence arc-kayles grid:{r}x{c} --range 1..2
    sequence arc-kayles complete:{n} --range 0..1
    sequence arc-kayles grid:9x{n} --range 9 --timeout 0
"""
TABLES = ["batch arc-kayles in.g6 --csv", "batch shannon in.g6 --csv", "batch arc-kayles in.g6 --csv --summary"]
TABLES += ["sequence arc-kayles path:{n} --range 1..2 --csv", "network k4 --pairs"]


def fields():
    def shape(value, path):
        if isinstance(value, dict | list):
            items = value.items() if isinstance(value, dict) else (("[]", item) for item in value)
            yield from (line for key, item in items for line in shape(item, f"{path}.{key}".replace(".[", "[")))
        yield f"{path}: {json.dumps(None) if value is None else type(value).__name__}"

    shell(INPUTS)
    shell(f"cp '{ROOT}/crates/graphgames-cli/tests/data/kayles-certificate-v1.json' kayles.json")
    for command in map(str.strip, COMMANDS.strip().splitlines()):
        for line in shell(f"graphgames {command} --json", check=False).strip().split("\n"):
            yield from shape(json.loads(line), f"{command} ")
    for command in TABLES:
        yield f"{command}: {shell(f'graphgames {command}', check=False).splitlines()[0]}"


def test_the_fields_and_columns_are_as_promised():
    snapshot, found = ROOT / "tests/release/fields.txt", set(fields())
    if os.environ.get("UPDATE_FIELDS"):
        snapshot.write_text("".join(f"{line}\n" for line in sorted(found)))
    assert found and found == set(snapshot.read_text().splitlines())
