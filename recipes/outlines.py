"""Write the coasts of the index's map: python -m recipes.outlines

They are Natural Earth's land at 1:50 million (public domain), from the package world-atlas. There
are no borders, which would be wrong for most of the periods that users study.
"""

import gzip
import json
from itertools import pairwise
from pathlib import Path

import numpy as np
from shapely import MultiPolygon, Polygon, clip_by_rect, get_parts
from shapely.affinity import translate

from recipes.npm import npm_files

OUTPUT = Path(__file__).parents[1] / "rulener" / "reports" / "land.txt.gz"
STEPS_A_DEGREE = 50
TOLERANCE = 0.04
SMALLEST_ISLAND = 0.02


def shapes(layer: str) -> list[tuple[str, MultiPolygon]]:
    """Each shape of a TopoJSON layer, with its numeric ISO code."""
    topology = json.loads(*npm_files("world-atlas@2.0.2", f"{layer}-50m.json"))
    scale, shift = topology["transform"]["scale"], topology["transform"]["translate"]
    arcs = [np.cumsum(arc, axis=0) * scale + shift for arc in topology["arcs"]]

    def ring(numbers: list[int]) -> np.ndarray:
        points = np.concatenate([arcs[n] if n >= 0 else arcs[~n][::-1] for n in numbers])
        # A ring that crosses the date line goes on past it.
        points[:, 0] = np.unwrap(points[:, 0], period=360)
        return points

    found = []
    for shape in topology["objects"][layer]["geometries"]:
        polygons = shape["arcs"] if shape["type"] == "MultiPolygon" else [shape["arcs"]]
        parts = [Polygon(ring(outer), list(map(ring, holes))) for outer, *holes in polygons]
        found.append((shape.get("id", ""), MultiPolygon(parts)))
    return found


def main() -> None:
    """One SVG path, in which y is the latitude turned over."""
    path = []
    for _, land in shapes("land"):
        for whole in land.geoms:
            for ring in (whole.exterior, *whole.interiors):
                for turn in (-360, 0, 360):
                    clipped = clip_by_rect(translate(Polygon(ring), turn), -180, -60, 180, 90)
                    path += [_ring(p) for p in get_parts(clipped) if p.area > SMALLEST_ISLAND]
    OUTPUT.write_bytes(gzip.compress("".join(path).replace(" -", "-").encode(), mtime=0))


def _ring(polygon: Polygon) -> str:
    corners = polygon.simplify(TOLERANCE).exterior.coords[:-1]
    points = [(round(x * STEPS_A_DEGREE), round(-y * STEPS_A_DEGREE)) for x, y in corners]
    steps = (f"{x - a} {y - b}" for (a, b), (x, y) in pairwise(points))
    return f"M{points[0][0]} {points[0][1]}l{' '.join(steps)}z"


if __name__ == "__main__":
    main()
