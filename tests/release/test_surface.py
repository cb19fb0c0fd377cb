"""What is promised for good. A released line of `surface/` may not go or change.

After an addition, `UPDATE_SURFACE=1 tests/release/run` rewrites the snapshots.
"""

import dataclasses
import inspect
import json
import os
import re

import pytest

import graphgames
from command import helps, shell
from conftest import ROOT
from rust_surface import Crate

INPUTS = r"""
    printf 'Ch\nDhc\nbad\n' > in.g6
    printf '101\n011\n' > matrix.txt
    printf 'Oslo,Rome,3\nDublin,Paris,2\n' > links.csv
    printf '{}' > empty.json
    graphgames solve shannon lesson --certificate shannon.json
    graphgames solve arc-kayles grid:3x3 --certificate kayles.json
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


def rust():
    for name in ("graphgames", "graphgames-check"):
        yield from Crate(ROOT / "crates" / name / "src").surface(name.replace("-", "_"))


def flags():
    for command, text in helps():
        yield re.search(r"^Usage: (.*)", text, re.M)[1]
        yield from (f"{command} {flag}" for flag in re.findall(r"^ {2,6}(-(?:\S| (?! ))*)", text, re.M))


def fields():
    def shape(value, path):
        if isinstance(value, dict | list):
            items = value.items() if isinstance(value, dict) else (("[]", item) for item in value)
            yield from (line for key, item in items for line in shape(item, f"{path}.{key}".replace(".[", "[")))
        yield f"{path}: {json.dumps(None) if value is None else type(value).__name__}"

    shell(INPUTS)
    for command in map(str.strip, COMMANDS.strip().splitlines()):
        for line in shell(f"graphgames {command} --json", check=False).strip().split("\n"):
            yield from shape(json.loads(line), f"{command} ")
    for command in TABLES:
        yield f"{command}: {shell(f'graphgames {command}', check=False).splitlines()[0]}"


def routes():
    source = (ROOT / "crates/graphgames-cli/src/server/mod.rs").read_text()
    yield from (f"{verb.upper()} {path}" for path, verb in re.findall(r'\.route\("(.*?)", (\w+)', source))


def signatures(name, function, recorded):
    """The signature as recorded, and a line more for each optional parameter added since, which breaks no caller."""
    parameters = [one.replace(annotation=one.empty) for one in inspect.signature(function).parameters.values()]
    line = next((line for line in recorded if line.startswith(f"{name}(")), None)
    new = [one for one in parameters if line and not re.search(rf"(\(|, ){one.name}[=,)]", line)]
    added = []
    for one in reversed(parameters):
        shifts = any(later.kind is later.POSITIONAL_OR_KEYWORD for later in parameters[parameters.index(one) + 1 :])
        if one in new and one.default is not one.empty and not shifts:
            parameters.remove(one)
            added.append(one)
    yield f"{name}{inspect.Signature(parameters)}"
    yield from (f"{name} also takes {inspect.Signature([one])}" for one in added)


def test_only_a_new_optional_parameter_keeps_the_recorded_line():
    def lines(function):
        return set(signatures("f", function, ["f(a, b=1, *, c=2)"]))

    assert lines(lambda a, b=1, d=3, *, e=4, c=2: 0) == {
        "f(a, b=1, *, c=2)",
        "f also takes (d=3)",
        "f also takes (*, e=4)",
    }
    for broken in (lambda a, d=3, b=1, *, c=2: 0, lambda a, b=1, *, c=2, e: 0, lambda a, b=1, *, e=2: 0):
        assert "f(a, b=1, *, c=2)" not in lines(broken)


def python():
    recorded = (ROOT / "tests/release/surface/python.txt").read_text().splitlines()
    for name in graphgames.__all__:
        item = getattr(graphgames, name)
        if not inspect.isclass(item):
            yield from signatures(name, item, recorded)
            continue
        bases = [base.__name__ for base in item.__bases__ if "._display" not in base.__module__]
        yield f"class {name}({', '.join(bases)})"
        ours = [base for base in item.__mro__ if base.__module__.startswith("graphgames")]
        for member in {member for base in ours for member in [*vars(base), *inspect.get_annotations(base)]}:
            if not member.startswith("_") or member == "__init__" and not dataclasses.is_dataclass(item):
                value = getattr(item, member, None)
                yield from signatures(f"{name}.{member}", value, recorded) if callable(value) else [f"{name}.{member}"]


@pytest.mark.parametrize("surface", [rust, flags, fields, routes, python])
def test_the_surface_is_as_promised(surface):
    snapshot, found = ROOT / "tests/release/surface" / f"{surface.__name__}.txt", set(surface())
    if os.environ.get("UPDATE_SURFACE"):
        snapshot.write_text("".join(f"{line}\n" for line in sorted(found)))
    assert found and found == set(snapshot.read_text().splitlines())
