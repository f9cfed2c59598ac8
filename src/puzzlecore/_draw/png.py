"""A streaming writer of PNGs with a palette. Pillow needs the whole image in memory."""

import struct
import zlib
from collections.abc import Iterable, Sequence
from typing import BinaryIO, NamedTuple

import numpy as np

from puzzlecore._core.arguments import Array
from puzzlecore._draw.colours import Colour

MAX_SIDE = 1_000_000  # libpng's default limit. Many programs stop far sooner: see docs/tromino.md


class Band(NamedTuple):
    """Some whole rows of an image, compressed on their own so that threads can share the work."""

    raw: bytes
    deflated: bytes


def _bit_depth(palette: Sequence[Colour]) -> int:
    return 4 if len(palette) <= 16 else 8


def encode_band(pixels: Array, palette: Sequence[Colour]) -> Band:
    """Pack indices into the palette behind each row's filter byte, and compress them."""
    height, width = pixels.shape
    if _bit_depth(palette) == 4:
        rows = np.zeros((height, 1 + (width + 1) // 2), np.uint8)
        rows[:, 1:] = pixels[:, ::2] * 16
        rows[:, 1 : 1 + width // 2] |= pixels[:, 1::2]
    else:
        rows = np.pad(pixels, ((0, 0), (1, 0)))
    raw = rows.tobytes()
    deflater = zlib.compressobj(wbits=-zlib.MAX_WBITS)  # negative: no header and no checksum
    # A sync flush ends on a byte and leaves the stream open, so bands can be concatenated.
    return Band(raw, deflater.compress(raw) + deflater.flush(zlib.Z_SYNC_FLUSH))


def write(
    file: BinaryIO, width: int, height: int, palette: Sequence[Colour], bands: Iterable[Band]
) -> None:
    def chunk(kind: bytes, data: bytes) -> None:
        checksum = zlib.crc32(data, zlib.crc32(kind))
        file.write(struct.pack(">I", len(data)) + kind + data + struct.pack(">I", checksum))

    file.write(b"\x89PNG\r\n\x1a\n")
    chunk(b"IHDR", struct.pack(">IIBBBBB", width, height, _bit_depth(palette), 3, 0, 0, 0))
    chunk(b"PLTE", b"".join(map(bytes, palette)))
    chunk(b"IDAT", b"\x78\x9c")  # the zlib header
    adler = zlib.adler32(b"")
    for band in bands:
        adler = zlib.adler32(band.raw, adler)
        chunk(b"IDAT", band.deflated)
    chunk(b"IDAT", b"\x03\x00" + struct.pack(">I", adler))  # an empty last block, the checksum
    chunk(b"IEND", b"")
