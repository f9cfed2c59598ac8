"""Paint a scene as an SVG, in which a cell is one unit."""

from collections import defaultdict
from collections.abc import Iterator
from functools import cache
from html import escape
from itertools import groupby, pairwise

from puzzlecore._draw.colours import BLACK, WHITE, Colour, css
from puzzlecore._grids.pictures.scene import Scene
from puzzlecore._grids.pictures.style import GRID, OUTLINE, RED, Mark, Part
from puzzlecore._grids.shapes import Cell
from puzzlecore.errors import InputError

MAX_CELLS = 512 * 512  # about 3 MB of paths; browsers crawl beyond

_BASELINE = 0.35  # below the middle of a digit, as a share of the font's size


def paint(scene: Scene) -> str:
    (rows, cols), (width, height) = scene.shape, scene.size
    if rows * cols > MAX_CELLS:
        raise InputError(
            f"{rows}x{cols} cells are too many for an SVG, which holds "
            f"{MAX_CELLS} (512x512): save a .png, or choose a `window=`"
        )
    opening = (
        f'<svg xmlns="http://www.w3.org/2000/svg" width="{width}" height="{height}" '
        f'viewBox="0 0 {cols} {rows}">'
    )
    layers = *_cells(scene), *_cuts(scene), *_labels(scene), *_ring(scene)
    return "\n".join([opening, *layers, "</svg>\n"])


def _cells(scene: Scene) -> Iterator[str]:
    tiles: dict[Colour, dict[str, None]] = defaultdict(dict)  # ordered sets of paths
    others: dict[Mark, list[tuple[int, int]]] = defaultdict(list)
    outline = cache(_outline)
    for row, col, look, colour in scene.cells():
        if isinstance(look, Part):
            tiles[colour][f"M{col - look.own[1]} {row - look.own[0]}{outline(look.tile)}"] = None
        else:
            others[look].append((col, row))

    stroke = 2 * scene.line / scene.cell
    if squares := "".join(f"M{x} {y}h1v1h-1z" for x, y in others[Mark.UNLAID]):
        paint = f'fill="{css(WHITE)}" stroke="{css(GRID)}" stroke-width="{stroke:.4g}"'
        yield f'<path {paint} d="{squares}"/>'
    yield f'<g stroke="{css(OUTLINE)}" stroke-width="{stroke:.4g}" shape-rendering="crispEdges">'
    for colour, paths in tiles.items():
        yield f'<path fill="{css(colour)}" d="{"".join(paths)}"/>'
    yield "</g>"
    if squares := "".join(f"M{x}.05 {y}.05h.9v.9h-.9z" for x, y in others[Mark.FAULTY]):
        fill = css(WHITE if scene.line else RED)
        yield f'<path fill="{fill}" stroke="{css(RED)}" stroke-width="0.1" d="{squares}"/>'
    for x, y in others[Mark.HOLE]:
        yield f'<rect x="{x}" y="{y}" width="1" height="1" fill="{css(BLACK)}"/>'
        yield f'<circle cx="{x + 0.5}" cy="{y + 0.5}" r="0.2" fill="{css(WHITE)}"/>'


def _outline(tile: tuple[Cell, ...]) -> str:
    """Trace a tile from the top left of its box: clockwise, and the other way round its holes."""
    edges = set()
    for row, col in tile:
        corners = (row, col), (row, col + 1), (row + 1, col + 1), (row + 1, col), (row, col)
        edges |= set(pairwise(corners))
    border = sorted(edge for edge in edges if edge[::-1] not in edges)
    path, pen = "", (0, 0)
    while border:
        at = start = border[0][0]
        steps = []
        while edge := next((edge for edge in border if edge[0] == at), None):
            border.remove(edge)
            steps.append((edge[1][0] - at[0], edge[1][1] - at[1]))
            at = edge[1]
        sides = [(step, len(list(run))) for step, run in groupby(steps)]
        path += f"m{start[1] - pen[1]} {start[0] - pen[0]}" if start != pen else ""
        for (down, right), length in sides[:-1]:
            path += f"v{down * length}" if down else f"h{right * length}"
        path, pen = path + "z", start
    return path


def _cuts(scene: Scene) -> Iterator[str]:
    rows, cols = scene.ranges
    for cut in scene.cuts:
        lines = [f"M0 {y}h{len(cols)}" for y in cut.along(rows)]
        lines += [f"M{x} 0v{len(rows)}" for x in cut.along(cols)]
        width = 2 * cut.reach / scene.cell
        yield f'<path stroke="{css(RED)}" stroke-width="{width:.4g}" d="{"".join(lines)}"/>'


def _labels(scene: Scene) -> Iterator[str]:
    if scene.read_labels is None:
        return
    # Scaled back to pixels: browsers lay out fonts of a fraction of a unit badly.
    yield (
        f'<g transform="scale({1 / scene.cell:.9g})" font-family="sans-serif" '
        f'font-size="{scene.font_size}" text-anchor="middle">'
    )
    for row, col, text, ink in scene.labels():
        x, y = (col + 0.5) * scene.cell, (row + 0.5) * scene.cell + _BASELINE * scene.font_size
        yield f'<text x="{x}" y="{y:.1f}" fill="{css(ink)}">{escape(text)}</text>'
    yield "</g>"


def _ring(scene: Scene) -> Iterator[str]:
    if circle := scene.circle():
        x, y, radius, thickness = (pixels / scene.cell for pixels in circle[:4])
        for colour, width in (WHITE, 2 * thickness), (circle.colour, thickness):
            yield (
                f'<circle cx="{x}" cy="{y}" r="{radius:.4g}" fill="none" stroke="{css(colour)}" '
                f'stroke-width="{width:.4g}"/>'
            )
