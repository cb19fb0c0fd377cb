"""Arguments."""

import graphgames


def test_why():
    mirror = graphgames.solve("arc-kayles", "grid:4x4", why=True)
    assert mirror.why["kind"] == "pairing" and "half turn" in str(mirror)
    deep = graphgames.solve("arc-kayles", "grid:3x3", why=True, depth=2)
    assert [option["why"]["kind"] for option in deep.why["options"]] == ["mex", "mex"]
    assert graphgames.solve("arc-kayles", "grid:3x3").why is None
