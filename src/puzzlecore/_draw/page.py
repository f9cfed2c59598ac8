"""A page of figures, each made of polygons and text, which SVG and PNG draw alike."""

from collections.abc import Iterator, Sequence
from itertools import count
from typing import TYPE_CHECKING, BinaryIO, NamedTuple

from puzzlecore._core.arguments import Array
from puzzlecore._draw.colours import BLACK, WHITE, Colour, css
from puzzlecore._draw.drawing import Drawing

if TYPE_CHECKING:
    from PIL.Image import Image

_TALLEST = 1.3  # times the width, which both A4 and US Letter hold within their margins
_WIDEST_LETTER = 0.62  # of the font's size: the mean over a line of capitals, in a wide font
_LEADING = 1.4
_OVERSAMPLING = 3  # Pillow does not smooth the edges of polygons
_FIT_TO_PAPER = "@media print{svg:root{width:100%;height:100%}}"
_ESCAPES = str.maketrans({"&": "&amp;", "<": "&lt;", ">": "&gt;"})


class Polygons(NamedTuple):
    corners: Array  # a row for each polygon, of points x + iy in pixels
    colour: Colour
    halo: float = 0  # the width of a white rim


class Text(NamedTuple):
    start: complex  # of its baseline
    words: str
    size: float
    colour: Colour = BLACK


class Figure(NamedTuple):
    width: int
    height: int
    shapes: Sequence[Polygons | Text]


def paragraph(corner: complex, words: str, size: float, width: float) -> list[Text]:
    """Break text into lines that run down from a top left corner."""
    from textwrap import wrap

    lines = wrap(words, int(width / (size * _WIDEST_LETTER)), break_on_hyphens=False)
    return [Text(corner + size * (1 + row * _LEADING) * 1j, s, size) for row, s in enumerate(lines)]


class Page(Drawing):
    """A heading, and then figures of one size in as few columns as will fit on a sheet of paper."""

    def __init__(self, heading: Figure, figures: Sequence[Figure]) -> None:
        wide, high = figures[0].width, figures[0].height
        for columns in count(heading.width // wide):
            scale = columns * wide / heading.width
            top = round(heading.height * scale)
            self._size = width, height = columns * wide, top + -(-len(figures) // columns) * high
            if height <= _TALLEST * width or columns >= len(figures):
                break
        self._placed = [(heading, 0, 0, scale)] + [
            (figure, i % columns * wide, top + i // columns * high, 1.0)
            for i, figure in enumerate(figures)
        ]

    @property
    def size(self) -> tuple[int, int]:
        """The width and the height in pixels."""
        return self._size

    def svg(self) -> str:
        """Draw the page as an SVG, which a browser prints on one sheet.

        Returns
        -------
        str
            The text of the file.
        """
        width, height = self.size
        parts = [
            f'<svg xmlns="http://www.w3.org/2000/svg" width="{width}" height="{height}" '
            f'viewBox="0 0 {width} {height}" preserveAspectRatio="xMidYMin" '
            'font-family="Helvetica, Arial, sans-serif">',
            f"<style>{_FIT_TO_PAPER}</style>",
            f'<rect width="{width}" height="{height}" fill="{css(WHITE)}"/>',
        ]
        for figure, x, y, scale in self._placed:
            parts.append(f'<g transform="translate({x} {y}) scale({scale:g})">')
            parts += [*_as_svg(figure), "</g>"]
        return "\n".join([*parts, "</svg>\n"])

    def _write_png(self, file: BinaryIO) -> None:
        from PIL import Image

        page = Image.new("RGB", self.size, WHITE)
        for figure, x, y, scale in self._placed:
            page.paste(_as_image(figure, scale * _OVERSAMPLING).reduce(_OVERSAMPLING), (x, y))
        page.save(file, "PNG")

    def _repr_png_(self) -> bytes:
        return self.png()


def _as_svg(figure: Figure) -> Iterator[str]:
    for shape in figure.shapes:
        fill = f'fill="{css(shape.colour)}"'
        if isinstance(shape, Text):
            place = f'x="{shape.start.real:g}" y="{shape.start.imag:g}" font-size="{shape.size:g}"'
            yield f"<text {place} {fill}>{shape.words.translate(_ESCAPES)}</text>"
            continue
        outlines = (
            " ".join(f"{p.real:.4g} {p.imag:.4g}" for p in r) for r in shape.corners.tolist()
        )
        path = "".join(f"M{outline}z" for outline in outlines)
        if shape.halo:
            rim = f'stroke="{css(WHITE)}" stroke-width="{2 * shape.halo:g}" stroke-linejoin="round"'
            yield f'<path {rim} d="{path}"/>'
        yield f'<path {fill} d="{path}"/>'


def _as_image(figure: Figure, scale: float) -> "Image":
    from PIL import Image, ImageDraw, ImageFont

    image = Image.new("RGB", (round(figure.width * scale), round(figure.height * scale)), WHITE)
    pen = ImageDraw.Draw(image)
    for shape in figure.shapes:
        if isinstance(shape, Text):
            start, font = shape.start * scale, ImageFont.load_default(shape.size * scale)
            pen.text((start.real, start.imag), shape.words, shape.colour, font, anchor="ls")
            continue
        for corners in (shape.corners * scale).tolist():
            points = [(point.real, point.imag) for point in corners]
            if shape.halo:
                pen.line(points + points[:2], WHITE, round(2 * shape.halo * scale), joint="curve")
            pen.polygon(points, shape.colour)
    return image
