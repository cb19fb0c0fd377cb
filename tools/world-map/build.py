"""Builds the world map of the board `risk`, checks it against the board's borders, and writes world.json."""

import json
import shutil
from pathlib import Path

import checks
import layout
import natural_earth
import preview
import shapely
from plane import Shapes, points, polygons
from shapely import LineString
from shapes import generalised, placed, sea_route
from territories import territories

ROOT = Path(__file__).resolve().parents[2]
WORK = ROOT / "target" / "world-map"
BORDERS = ROOT / "crates/graphgames-boards/src/risk.tsv"
OUTPUT = ROOT / "crates/graphgames-scene/src/world.json"
CREDIT = "Made with Natural Earth (public domain). Shapes are distorted, and territories are not political borders."


def rounded(line: LineString) -> checks.Line:
    return [[round(v) if round(v, 1).is_integer() else round(v, 1) for v in point] for point in line.coords]


def assemble(shapes: Shapes) -> checks.World:
    land = shapely.union_all(list(shapes.values()))
    return {
        "credit": CREDIT,
        "width": layout.WIDTH,
        "height": layout.HEIGHT,
        "continents": list(layout.CONTINENTS),
        "territories": [
            {
                "name": name,
                "continent": continent,
                "anchor": list(anchor),
                "rings": [
                    rounded(ring)[:-1]
                    for part in polygons(shapes[name].normalize())
                    for ring in (part.exterior, *part.interiors)
                ],
            }
            for continent, anchors in enumerate(layout.CONTINENTS.values())
            for name, anchor in anchors.items()
        ],
        "routes": [
            {"ends": list(ends), "lines": [rounded(sea_route(points(leg), land)) for leg in legs]}
            for ends, legs in layout.ROUTES.items()
        ],
    }


def main() -> None:
    borders = {frozenset(line.split("\t")) for line in BORDERS.read_text().splitlines()}
    world = assemble(generalised(placed(territories(natural_earth.countries(WORK)))))
    (WORK / "map.svg").write_text(preview.svg(world, set()))
    (WORK / "graph.svg").write_text(preview.svg(world, borders))
    if faults := list(checks.faults(world, borders)):
        raise SystemExit("\n".join([*faults, f"{OUTPUT.name} was not written; see the pictures in {WORK}"]))
    draft = WORK / OUTPUT.name
    draft.write_text(json.dumps(world, separators=(",", ":")) + "\n")
    OUTPUT.parent.mkdir(exist_ok=True)
    shutil.move(draft, OUTPUT)
    print(f"{OUTPUT.relative_to(ROOT)}: {len(world['routes'])} sea routes, {OUTPUT.stat().st_size} bytes")


if __name__ == "__main__":
    main()
