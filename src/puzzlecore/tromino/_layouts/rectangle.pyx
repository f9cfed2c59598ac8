"""Any window of a board made of a few fields, each of which repeats one small motif."""

from libc.stdint cimport uint8_t, uint16_t, uint64_t

cimport puzzlecore._native.simd as simd
from puzzlecore._native.simd cimport CACHE_LINE, static_require
from puzzlecore._native.sink cimport SINK_ROOM, Sink, advance, close_sink, open_sink
from puzzlecore.tromino._layouts.layout cimport Label, Layout, cell_t, put_label, put_run


cdef enum:
    MAX_FIELDS = 9  # the core, and two for each side of it
    MAX_MOTIF = 11  # cells a side: the largest core
    BRICK_PERIOD = 6  # cells, after which bricks of either kind repeat both ways
    RUN = 192  # cells that are written at once


static_require(RUN % BRICK_PERIOD == 0)  # whole bricks
static_require(RUN % <int>CACHE_LINE == 0)  # whole vectors
static_require(RUN * sizeof(uint64_t) <= <size_t>SINK_ROOM)
static_require(MAX_MOTIF <= RUN)  # a core is never repeated, so its row must be a single run


cdef struct Field:
    uint64_t top, left, bottom, right
    uint64_t ids_before
    uint64_t motif_rows, motif_cols, motif_tiles
    uint64_t tiles_per_course  # a course is one row of motifs
    uint64_t tiles_per_run
    # The start of the first course, long enough for a run to begin anywhere in a motif.
    uint16_t ids[MAX_MOTIF][RUN + MAX_MOTIF]
    uint8_t codes[MAX_MOTIF][RUN + MAX_MOTIF]


cdef struct Reader:
    # A place in a field's pattern, and what to add to the ids found there.
    const Field* field
    size_t line, phase
    uint64_t offset


cdef inline uint64_t tile_count(const Field* field) noexcept nogil:
    return (field.bottom - field.top) // field.motif_rows * field.tiles_per_course


cdef inline Reader reader_at(const Field* field, uint64_t row, uint64_t col) noexcept nogil:
    row -= field.top
    col -= field.left
    return Reader(
        field,
        row % field.motif_rows,
        col % field.motif_cols,
        field.ids_before
        + row // field.motif_rows * field.tiles_per_course
        + col // field.motif_cols * field.motif_tiles,
    )


cdef inline void write_row(Sink* sink, Reader* reader, size_t count, cell_t* _) noexcept nogil:
    """Write `count` cells from the reader's place, and move the reader down a row."""
    cdef const Field* field = reader.field
    cdef const uint16_t* ids = &field.ids[reader.line][reader.phase]
    cdef const uint8_t* codes = &field.codes[reader.line][reader.phase]
    cdef uint64_t offset = reader.offset
    while count > RUN:
        put_run(<cell_t*>sink.cursor, ids, codes, RUN, offset)
        advance(sink, RUN * sizeof(cell_t))
        offset += field.tiles_per_run
        count -= RUN
    put_run(<cell_t*>sink.cursor, ids, codes, count, offset)
    advance(sink, count * sizeof(cell_t))

    reader.line += 1
    if reader.line == field.motif_rows:
        reader.line = 0
        reader.offset += field.tiles_per_course


cdef void write_narrow_band(
    Sink* sink, Layout layout, uint64_t top, uint64_t rows, uint64_t left, size_t width, cell_t* _
) noexcept nogil:
    """Write many short rows of bricks at once. Six rows down, each id has grown by a constant."""
    cdef cell_t cells[RUN]
    cdef cell_t growth[RUN]
    cdef cell_t* out
    cdef size_t i, height = RUN // (BRICK_PERIOD * width) * BRICK_PERIOD, count = height * width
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
    """The tiling that a list of `bricks.Field` describes, numbered in the list's order."""

    cdef Field fields[MAX_FIELDS]  # by their left edge, so that any row meets them in order
    cdef size_t field_count

    def __init__(self, fields):
        ids_before = 0
        by_left_edge = sorted(fields, key=lambda field: field.cols.start)
        for field in fields:
            self.load(&self.fields[<size_t>by_left_edge.index(field)], field, ids_before)
            ids_before += field.tile_count
        self.field_count = len(fields)

    cdef load(self, Field* field, plan, ids_before):
        cdef size_t row, col, motif_col
        cdef uint16_t id
        cdef uint8_t code
        field.top, field.bottom = plan.rows.start, plan.rows.stop
        field.left, field.right = plan.cols.start, plan.cols.stop
        field.ids_before = ids_before
        field.motif_rows, field.motif_cols = len(plan.motif), len(plan.motif[0])
        field.motif_tiles = field.motif_rows * field.motif_cols // 3
        field.tiles_per_course = (
            (field.right - field.left) // field.motif_cols * field.motif_tiles
        )
        field.tiles_per_run = RUN // field.motif_cols * field.motif_tiles
        for row, line in enumerate(plan.motif):
            for motif_col, (id, code) in enumerate(line):
                col = motif_col
                while col < RUN + MAX_MOTIF:
                    field.ids[row][col] = id
                    field.codes[row][col] = code
                    id += field.motif_tiles
                    col += field.motif_cols

    cdef Label label_at(self, uint64_t row, uint64_t col) noexcept nogil:
        cdef const Field* field = self.fields
        while not (field.top <= row < field.bottom and field.left <= col < field.right):
            field += 1
        cdef Reader at = reader_at(field, row, col)
        return Label(field.ids[at.line][at.phase] + at.offset, field.codes[at.line][at.phase])

    def cell_of(self, uint64_t id):
        """Return one of the cells of a tile."""
        cdef const Field* field = self.fields
        cdef uint64_t index, row, col
        while not field.ids_before < id <= field.ids_before + tile_count(field):
            field += 1
        index = id - field.ids_before - 1
        top = field.top + index // field.tiles_per_course * field.motif_rows
        index %= field.tiles_per_course
        left = field.left + index // field.motif_tiles * field.motif_cols
        for row in range(field.motif_rows):
            for col in range(field.motif_cols):
                if field.ids[row][col] == index % field.motif_tiles + 1:
                    return top + row, left + col

    def fill(self, cell_t[:, ::1] out, uint64_t top, uint64_t left, bint streaming):
        """Write the window whose first cell is (top, left)."""
        cdef uint64_t row = top, bottom = top + out.shape[0], right = left + out.shape[1]
        cdef uint64_t band_bottom
        cdef const Field* field
        cdef Reader readers[MAX_FIELDS]
        cdef size_t widths[MAX_FIELDS]
        cdef size_t i, crossed
        cdef bint is_narrow = BRICK_PERIOD * (right - left) <= RUN
        cdef Sink sink
        cdef size_t size = out.shape[0] * out.shape[1] * sizeof(cell_t)
        open_sink(&sink, &out[0, 0], size, simd.level(), streaming)
        with nogil:
            while row < bottom:
                # A band is a stretch of rows that all cross the same fields.
                band_bottom, crossed = bottom, 0
                for i in range(self.field_count):
                    field = &self.fields[i]
                    if (
                        field.top <= row < field.bottom
                        and field.left < right
                        and left < field.right
                    ):
                        readers[crossed] = reader_at(field, row, max(left, field.left))
                        widths[crossed] = min(right, field.right) - max(left, field.left)
                        band_bottom = min(band_bottom, field.bottom)
                        crossed += 1
                # Setting up costs 2 * RUN lookups, and a band so tall holds only bricks.
                if is_narrow and band_bottom - row >= 2 * RUN:
                    write_narrow_band(
                        &sink, self, row, band_bottom - row, left, right - left, <cell_t*>NULL
                    )
                    row = band_bottom
                while row < band_bottom:
                    for i in range(crossed):
                        write_row(&sink, &readers[i], widths[i], <cell_t*>NULL)
                    row += 1
            close_sink(&sink)
