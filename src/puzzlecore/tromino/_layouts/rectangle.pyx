"""Any window of a board made of a few regions, each of which repeats one small motif."""

from libc.stdint cimport uint8_t, uint16_t, uint64_t

from puzzlecore._native cimport simd
from puzzlecore._native.sink cimport Sink, advance, close_sink, open_sink
from puzzlecore.tromino._layouts.layout cimport Label, Layout, cell_t, put_label, put_run


cdef enum:
    MAX_REGIONS = 9  # the core, and two for each side of it
    MAX_MOTIF = 11
    # Cells written at once: whole bricks, whole vectors, and within the sink's room as uint64.
    RUN = 192


cdef struct Region:
    uint64_t top, left, bottom, right
    uint64_t ids_before
    uint64_t motif_rows, motif_cols, motif_tiles
    uint64_t tiles_per_course  # a course is one row of motifs
    uint64_t tiles_per_run
    # The start of the first course, long enough for a run to begin anywhere in a motif.
    uint16_t ids[MAX_MOTIF][RUN + MAX_MOTIF]
    uint8_t codes[MAX_MOTIF][RUN + MAX_MOTIF]


cdef struct Reader:
    # A place in a region's pattern, and what to add to the ids found there.
    const Region* region
    size_t line, phase
    uint64_t offset


cdef inline Reader reader_at(const Region* region, uint64_t row, uint64_t col) noexcept nogil:
    row -= region.top
    col -= region.left
    return Reader(
        region,
        row % region.motif_rows,
        col % region.motif_cols,
        region.ids_before
        + row // region.motif_rows * region.tiles_per_course
        + col // region.motif_cols * region.motif_tiles,
    )


cdef inline void write_row(Sink* sink, Reader* reader, size_t count, cell_t* _) noexcept nogil:
    """Write `count` cells from the reader's place, and move the reader down a row."""
    cdef const Region* region = reader.region
    cdef const uint16_t* ids = &region.ids[reader.line][reader.phase]
    cdef const uint8_t* codes = &region.codes[reader.line][reader.phase]
    cdef uint64_t offset = reader.offset
    while count > RUN:
        put_run(<cell_t*>sink.cursor, ids, codes, RUN, offset)
        advance(sink, RUN * sizeof(cell_t))
        offset += region.tiles_per_run
        count -= RUN
    put_run(<cell_t*>sink.cursor, ids, codes, count, offset)
    advance(sink, count * sizeof(cell_t))

    reader.line += 1
    if reader.line == region.motif_rows:
        reader.line = 0
        reader.offset += region.tiles_per_course


cdef void write_narrow_band(
    Sink* sink, Layout layout, uint64_t top, uint64_t rows, uint64_t left, size_t width, cell_t* _
) noexcept nogil:
    """Write many short rows of bricks at once. Six rows down, each id has grown by a constant."""
    cdef cell_t cells[RUN]
    cdef cell_t growth[RUN]
    cdef cell_t* out
    cdef size_t i, height = RUN // (6 * width) * 6, count = height * width
    for i in range(count):
        put_label(&cells[i], layout.label_at(top + i // width, left + i % width))
        put_label(&growth[i], layout.label_at(top + height + i // width, left + i % width))
        growth[i] -= cells[i]
    while rows:
        out, height = <cell_t*>sink.cursor, min(<uint64_t>height, rows)
        for i in range(count):
            out[i] = cells[i]
            cells[i] += growth[i]
        advance(sink, height * width * sizeof(cell_t))
        rows -= height


cdef class RectangleLayout(Layout):
    """The tiling that a list of `_plan.Region` describes, numbered in the list's order."""

    cdef Region regions[MAX_REGIONS]  # by their left edge, so that any row meets them in order
    cdef size_t region_count

    def __init__(self, regions):
        ids_before = 0
        by_left_edge = sorted(regions, key=lambda region: region.cols.start)
        for region in regions:
            self.load(&self.regions[<size_t>by_left_edge.index(region)], region, ids_before)
            ids_before += region.tile_count
        self.region_count = len(regions)

    cdef load(self, Region* region, plan, ids_before):
        cdef size_t row, col, motif_col
        cdef uint16_t id
        cdef uint8_t code
        region.top, region.bottom = plan.rows.start, plan.rows.stop
        region.left, region.right = plan.cols.start, plan.cols.stop
        region.ids_before = ids_before
        region.motif_rows, region.motif_cols = len(plan.motif), len(plan.motif[0])
        region.motif_tiles = region.motif_rows * region.motif_cols // 3
        region.tiles_per_course = (
            (region.right - region.left) // region.motif_cols * region.motif_tiles
        )
        region.tiles_per_run = RUN // region.motif_cols * region.motif_tiles
        for row, line in enumerate(plan.motif):
            for motif_col, (id, code) in enumerate(line):
                col = motif_col
                while col < RUN + MAX_MOTIF:
                    region.ids[row][col] = id
                    region.codes[row][col] = code
                    id += region.motif_tiles
                    col += region.motif_cols

    cdef Label label_at(self, uint64_t row, uint64_t col) noexcept nogil:
        cdef const Region* region = self.regions
        while not (region.top <= row < region.bottom and region.left <= col < region.right):
            region += 1
        cdef Reader at = reader_at(region, row, col)
        return Label(region.ids[at.line][at.phase] + at.offset, region.codes[at.line][at.phase])

    def cell_of(self, uint64_t id):
        """Return one of the cells of a tile."""
        cdef const Region* region = self.regions
        cdef uint64_t index, row, col
        while not 0 < id - region.ids_before <= (
            (region.bottom - region.top) // region.motif_rows * region.tiles_per_course
        ):
            region += 1
        index = id - region.ids_before - 1
        top = region.top + index // region.tiles_per_course * region.motif_rows
        index %= region.tiles_per_course
        left = region.left + index // region.motif_tiles * region.motif_cols
        for row in range(region.motif_rows):
            for col in range(region.motif_cols):
                if region.ids[row][col] == index % region.motif_tiles + 1:
                    return top + row, left + col

    def fill(self, cell_t[:, ::1] out, uint64_t top, uint64_t left, bint streaming):
        """Write the window whose first cell is (top, left)."""
        cdef uint64_t row = top, bottom = top + out.shape[0], right = left + out.shape[1]
        cdef uint64_t band_bottom
        cdef const Region* region
        cdef Reader readers[MAX_REGIONS]
        cdef size_t widths[MAX_REGIONS]
        cdef size_t i, crossed
        cdef Sink sink
        cdef size_t size = out.shape[0] * out.shape[1] * sizeof(cell_t)
        open_sink(&sink, &out[0, 0], size, simd.level(), streaming)
        with nogil:
            while row < bottom:
                # A band is a stretch of rows that all cross the same regions.
                band_bottom, crossed = bottom, 0
                for i in range(self.region_count):
                    region = &self.regions[i]
                    if (
                        region.top <= row < region.bottom
                        and region.left < right
                        and left < region.right
                    ):
                        readers[crossed] = reader_at(region, row, max(left, region.left))
                        widths[crossed] = min(right, region.right) - max(left, region.left)
                        band_bottom = min(band_bottom, region.bottom)
                        crossed += 1
                if 6 * (right - left) <= RUN and band_bottom - row >= 2 * RUN:
                    write_narrow_band(
                        &sink, self, row, band_bottom - row, left, right - left, <cell_t*>NULL
                    )
                    row = band_bottom
                while row < band_bottom:
                    for i in range(crossed):
                        write_row(&sink, &readers[i], widths[i], <cell_t*>NULL)
                    row += 1
            close_sink(&sink)
