"""The checker in Lean has no theory of periods, and must say so."""

from test_agreement import COMMAND, LEAN, ROOT, run


def test_the_proof_of_a_period_is_refused_by_name():
    sample = ROOT / "crates/graphgames-cli/tests/data/periods/toeplitz-v2.ggproof"
    assert run(COMMAND, "verify", sample).returncode == 0
    ran = run(LEAN, sample)
    assert (ran.returncode, ran.stdout) == (1, "")
    assert "it is the proof of a period, which this checker does not read" in ran.stderr
