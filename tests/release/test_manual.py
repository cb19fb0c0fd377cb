"""Runs the commands in the README, in `docs/` and in each `--help`.

A page's blocks run in order, in one folder. A word after the language changes that:

- `long`: each line is started, and must not fail in its first moments.
- `elsewhere`: it installs, builds or needs another machine, so it is not run.
"""

import os
import re
import shlex
import signal
import subprocess
import sys

import pytest

from command import helps, shell
from conftest import ROOT

PAGES = [ROOT / "README.md", *sorted((ROOT / "docs").glob("*.md"))]
BLOCK = re.compile(r"^```(\w*) ?(\w*)\n(.*?)^```$", re.M | re.S)


def start(line):
    quiet = {"stdin": subprocess.DEVNULL, "stdout": subprocess.DEVNULL}
    with subprocess.Popen(["bash", "-eo", "pipefail", "-c", line], start_new_session=True, **quiet) as process:
        try:
            assert process.wait(1.5) == 0, line
        except subprocess.TimeoutExpired:
            os.killpg(process.pid, signal.SIGKILL)


@pytest.mark.parametrize("page", PAGES, ids=lambda page: page.name)
def test_commands(page):
    text, python = page.read_text(), ""
    assert not re.search(r"\n\n    \S", BLOCK.sub("", text)), "an indented block would go untested"
    for language, mark, body in BLOCK.findall(text):
        assert language in ("sh", "python", "rust", "json", "csv", "text") and mark in ("", "long", "elsewhere")
        if (language, mark) == ("sh", ""):
            shell(body)
        elif (language, mark) == ("sh", "long"):
            for line in body.splitlines():
                start(line)
        elif (language, mark) == ("python", ""):
            python += body
    for line in re.findall(r"\| `((?:printf|graphgames) [^`]*)` \|$", text, re.M):
        shell(line.replace(r"\|", "|"))
    if python:
        shell(shlex.join([sys.executable, "-c", python]))


@pytest.mark.parametrize("page", PAGES, ids=lambda page: page.name)
def test_links(page):
    for path, anchor in re.findall(r"\]\((?!https?:)([^)#]*)#?([^)]*)\)", BLOCK.sub("", page.read_text())):
        target = page.parent / path if path else page
        assert target.exists(), path
        if anchor:
            titles = re.findall(r"^#+ (.*)", target.read_text(), re.M)
            assert anchor in [re.sub(r"[^\w -]", "", title.lower()).replace(" ", "-") for title in titles]


def test_every_help_has_an_example_that_runs():
    shell(r"""
        graphgames convert petersen -o backbone.gml
        graphgames solve shannon backbone.gml --certificate proof.json
        printf '1001101\n0101011\n0010111\n' > fano.txt
        for i in 0 1; do geng 5 | graphgames batch arc-kayles --shard $i/2 --store shard-$i.db; done
    """)
    for command, text in helps():
        example = re.search(r"^Example:\n  (.*)", text, re.M)[1]
        assert command.removesuffix("CODE") in example
        (start if command.endswith("serve") else shell)(example)


def test_the_man_page_and_the_completions_know_every_command():
    names = [command for command, _ in helps()][1:]
    page, script = shell("graphgames man").replace("\\-", "-"), shell("graphgames completions bash | tee script")
    assert all(name in page and name.split()[-1] in script for name in names)
    shell("source ./script; complete -p graphgames")


def test_the_slurm_recipe_fails_when_its_generator_does():
    recipe = next(body for *_, body in BLOCK.findall((ROOT / "docs/research.md").read_text()) if "#SBATCH" in body)
    for generator, status in (("geng -cq 5", "0"), ("false", "1")):
        with open("job", "w") as job:
            job.write(recipe.replace("geng -cq 11", generator))
        assert shell("chmod +x job; SLURM_ARRAY_TASK_ID=0 ./job >/dev/null && echo 0 || echo $?").strip() == status
