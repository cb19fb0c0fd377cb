"""Every kind of .tex compiles in a plain article, with the packages that its first line names."""

import re
import shlex
import subprocess
import tempfile
from pathlib import Path

COMMAND = Path(__file__).resolve().parents[2] / "target/debug/graphgames"
NAMES = ["Zürich", "Łódź", "Þórshöfn", "Hà Nội", "東京", "Αθήνα", "\\input{x}", "50%_$#&", "a--b", "[x]", "<^~|>", "`!"]
LINES = [
    "draw names.csv -o names.tex --labels all",
    "draw risk -o world.tex",
    "draw bridgit:4 --moves 6,7 --overlay currents -o currents.tex",
    "solve shannon lesson --draw trees.tex --black-and-white",
    "solve arc-kayles grid:4x4 --why --draw mirror.tex",
    "solve arc-kayles grid:3x5 --why --draw mex.tex --black-and-white --labels none",
    "solve vertex-shannon hex:3 --why --draw hex.tex",
    "network names.csv --draw network.tex",
    "sequence arc-kayles spider:1,2,{n} --range 1..500 --latex table.tex --draw plot.tex --recurrence rule.tex",
    "sequence octal:0.33 spider:1,{m},{n} --range 1..12 --prove --latex grid.tex --draw heat.tex --recurrence two.tex",
    "sequence node-kayles 'chain(names.csv; Zürich; Łódź; {n})' --range 1..2 --latex accents.tex",
]

with tempfile.TemporaryDirectory() as name:
    folder = Path(name)
    edges = zip(NAMES, NAMES[1:] + NAMES[:1], strict=True)
    (folder / "names.csv").write_text("from,to\n" + "".join(f"{a},{b}\n" for a, b in edges))
    for line in LINES:
        subprocess.run([COMMAND, *shlex.split(line)], cwd=folder, check=True, stdout=subprocess.DEVNULL)
    files = sorted(folder.glob("*.tex"))
    assert len(files) == " ".join(LINES).count(".tex")
    for file in files:
        packages = re.search(r"\\usepackage\{[a-z,]+\}", file.read_text())[0]
        document = (
            rf"\documentclass{{article}}{packages}\begin{{document}}\noindent\input{{{file.name}}}\end{{document}}"
        )
        latex = ["pdflatex", "-halt-on-error", "-interaction=nonstopmode", "-no-shell-escape", document]
        ran = subprocess.run(latex, cwd=folder, capture_output=True, text=True, errors="replace", check=False)
        assert ran.returncode == 0, f"{file.name}\n{ran.stdout[-1500:]}"
    print(f"pdfLaTeX compiled {len(files)} files.")
