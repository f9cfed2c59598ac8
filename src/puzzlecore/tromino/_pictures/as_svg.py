"""Paint a scene as an SVG, in which a cell is one unit."""

from collections import defaultdict
from collections.abc import Iterator
from html import escape

from puzzlecore._draw.colours import BLACK, WHITE, Colour, css
from puzzlecore.errors import InputError
from puzzlecore.tromino._pictures.colouring import (
    FAULTY_CODE,
    GRID,
    HOLE_CODE,
    OUTLINE,
    OUTSIDE_CODE,
    RED,
    UNLAID_CODE,
)
from puzzlecore.tromino._pictures.scene import Scene

MAX_CELLS = 512 * 512  # about 3 MB of paths; browsers crawl beyond

# The L with each corner missing, as a path from the top left of its box.
_SHAPES = ["m1 0h1v2h-2v-1h1z", "h1v1h1v1h-2z", "h2v2h-1v-1h-1z", "h2v1h-1v1h-1z"]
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
    return "\n".join([opening, *_cells(scene), *_labels(scene), *_ring(scene), "</svg>\n"])


def _cells(scene: Scene) -> Iterator[str]:
    tiles: dict[Colour, dict[str, None]] = defaultdict(dict)  # ordered sets of paths
    others: dict[int, list[tuple[int, int]]] = {HOLE_CODE: [], UNLAID_CODE: [], FAULTY_CODE: []}
    for row, col, code, colour in scene.cells():
        missing, own = divmod(code, 4)
        if code in others:
            others[code].append((col, row))
        elif code != OUTSIDE_CODE:
            tiles[colour][f"M{col - own % 2} {row - own // 2}{_SHAPES[missing]}"] = None

    stroke = 2 * scene.line / scene.cell
    if squares := "".join(f"M{x} {y}h1v1h-1z" for x, y in others[UNLAID_CODE]):
        paint = f'fill="{css(WHITE)}" stroke="{css(GRID)}" stroke-width="{stroke:.4g}"'
        yield f'<path {paint} d="{squares}"/>'
    yield f'<g stroke="{css(OUTLINE)}" stroke-width="{stroke:.4g}" shape-rendering="crispEdges">'
    for colour, paths in tiles.items():
        yield f'<path fill="{css(colour)}" d="{"".join(paths)}"/>'
    yield "</g>"
    if squares := "".join(f"M{x}.05 {y}.05h.9v.9h-.9z" for x, y in others[FAULTY_CODE]):
        fill = css(WHITE if scene.line else RED)
        yield f'<path fill="{fill}" stroke="{css(RED)}" stroke-width="0.1" d="{squares}"/>'
    for x, y in others[HOLE_CODE]:
        yield f'<rect x="{x}" y="{y}" width="1" height="1" fill="{css(BLACK)}"/>'
        yield f'<circle cx="{x + 0.5}" cy="{y + 0.5}" r="0.2" fill="{css(WHITE)}"/>'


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
