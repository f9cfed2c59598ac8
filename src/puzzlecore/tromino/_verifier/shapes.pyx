"""Find the first cell of a block that is not part of a whole tile.

This knows what a tromino is, and nothing of how boards are made. Call two edge neighbours with
equal labels *linked*. The groups of equal labels are all Ls and lone cells exactly when every link
joins an *end*, which has one link, to an *elbow*, which has two at a right angle.

Labels are read once, to make masks of the links with a bit for each cell. The rest is logic on
64 cells at a time, in rows.h. A cell's verdict depends on cells up to two away, so of a block that
was cut from a larger board, only a *part* is judged.
"""

from libc.stdint cimport uint8_t, uint64_t
from libc.stdlib cimport calloc, free
from libc.string cimport memset

cimport puzzlecore._native.simd as simd
from puzzlecore._native.simd cimport lowest_bit


cdef extern from "tromino/_verifier/rows.h" nogil:
    enum:
        CODE_LONE
        CODE_FAULTY

    ctypedef struct Row:
        uint64_t* right
        uint64_t* up
        uint64_t* end
        uint64_t* elbow

    void link_row(int, const char*, const char*, size_t, size_t, Row)
    void classify(int, Row, const uint64_t*, Py_ssize_t)
    bint judge(int, Row, Row, Row, uint64_t*, uint64_t*, const uint64_t*, Py_ssize_t)
    uint8_t judge_code(uint8_t, uint8_t, uint8_t, uint8_t, uint8_t)
    bint codes_sound(int, const uint8_t*, const uint8_t*, const uint8_t*, size_t, size_t)


cdef enum:
    # Row r is judged once row r + 2 has its links, and needs row r - 1 too.
    HELD_ROWS = 4
    MOST_LONE = 2  # a board has one hole at most, so a second lone cell settles the verdict


cdef struct Part:
    Py_ssize_t top, bottom, left, right


cdef struct Cell:
    Py_ssize_t row, col


cdef struct Findings:
    bint has_fault
    Cell fault
    int lone_count
    Cell lone[MOST_LONE]  # only those before the fault


cdef inline void add_finding(Findings* found, Cell cell, bint is_fault) noexcept nogil:
    if is_fault:
        found.has_fault, found.fault = True, cell
    elif found.lone_count < MOST_LONE:
        found.lone[found.lone_count] = cell
        found.lone_count += 1


cdef tuple as_python(const Findings* found):
    lone = [(found.lone[i].row, found.lone[i].col) for i in range(found.lone_count)]
    return lone, (found.fault.row, found.fault.col) if found.has_fault else None


# Labels

cdef struct Masks:
    Py_ssize_t words  # in each mask
    Row rows[HELD_ROWS]
    uint64_t* outside[HELD_ROWS]  # the cells that are not in the region
    uint64_t* judged
    uint64_t* faulty
    uint64_t* lone
    uint64_t* memory


cdef int open_masks(Masks* masks, Py_ssize_t cols, Part part) except -1:
    """Make all the masks empty, but for `judged`. Each has a spare word on either side."""
    cdef Py_ssize_t i, words = (cols + 63) // 64, pitch = words + 1
    masks.words = words
    masks.memory = <uint64_t*>calloc((5 * HELD_ROWS + 3) * pitch + 1, sizeof(uint64_t))
    if masks.memory == NULL:
        raise MemoryError
    cdef uint64_t* free_mask = masks.memory + 1
    for i in range(HELD_ROWS):
        masks.rows[i] = Row(
            free_mask, free_mask + pitch, free_mask + 2 * pitch, free_mask + 3 * pitch
        )
        masks.outside[i] = free_mask + 4 * pitch
        free_mask += 5 * pitch
    masks.judged, masks.faulty, masks.lone = free_mask, free_mask + pitch, free_mask + 2 * pitch
    for i in range(words):
        masks.judged[i] = bits_below(part.right - 64 * i) & ~bits_below(part.left - 64 * i)
    return 0


cdef inline uint64_t bits_below(Py_ssize_t count) noexcept nogil:
    if count >= 64:
        return ~<uint64_t>0
    return (<uint64_t>1 << count) - 1 if count > 0 else 0


cdef inline Py_ssize_t held(Py_ssize_t row) noexcept nogil:
    return (row + HELD_ROWS) % HELD_ROWS


cdef void leave_out(Masks* masks, Py_ssize_t row, const uint8_t* outside) noexcept nogil:
    """Take a row's packed mask of cells outside the region, and cut the links among those cells."""
    cdef uint64_t* own = masks.outside[held(row)]
    cdef const uint64_t* above = masks.outside[held(row - 1)]
    cdef Row links = masks.rows[held(row)]
    cdef Py_ssize_t i, byte
    for i in range(masks.words):
        own[i] = 0
        for byte in range(8):
            own[i] |= <uint64_t>outside[8 * i + byte] << 8 * byte
    for i in range(masks.words):
        links.right[i] &= ~(own[i] & (own[i] >> 1 | own[i + 1] << 63))
        links.up[i] &= ~(own[i] & above[i])


cdef void report_row(const Masks* masks, Py_ssize_t row, Findings* found) noexcept nogil:
    """Add a judged row's findings. Outside the region, a cell must have no link at all."""
    cdef const uint64_t* outside = masks.outside[held(row)]
    cdef uint64_t faulty, either
    cdef Py_ssize_t i
    for i in range(masks.words):
        faulty = masks.faulty[i] | (outside[i] & masks.judged[i] & ~masks.lone[i])
        either = faulty | (masks.lone[i] & ~outside[i])
        while either and not found.has_fault:
            add_finding(
                found, Cell(row, 64 * i + lowest_bit(either)), (faulty & either & -either) != 0
            )
            either &= either - 1


def survey_labels(
    const uint8_t[:, :] block,
    size_t label_size,
    tuple part_bounds,
    const uint8_t[:, ::1] outside=None,
    uint64_t[:, ::1] elbows=None,
):
    """Return the part's first two lone cells before any fault, and its first faulty cell or None.

    `block` is the bytes of the labels, and each of its rows is contiguous. `part_bounds` is
    (top, bottom, left, right). `outside` has a bit for each cell, the leftmost lowest, in rows
    of whole uint64s: those cells are no part of the region, and no tile may cover one. `elbows`
    receives such a mask for each row of the part.
    """
    cdef Part part = Part(part_bounds[0], part_bounds[1], part_bounds[2], part_bounds[3])
    cdef Py_ssize_t rows = block.shape[0], cols = block.shape[1] // label_size
    cdef Py_ssize_t i, row, newest
    cdef int level = simd.level()
    cdef bint has_region = outside is not None, keeps_elbows = elbows is not None, has_findings
    cdef Findings found
    cdef Masks masks
    cdef Row links
    found.has_fault, found.lone_count = False, 0
    open_masks(&masks, cols, part)
    cdef size_t mask_bytes = masks.words * sizeof(uint64_t)

    with nogil:
        for newest in range(part.bottom + 2):
            links = masks.rows[held(newest)]
            if newest < rows:
                link_row(
                    level,
                    <const char*>&block[newest, 0],
                    <const char*>&block[max(newest - 1, 0), 0],
                    cols,
                    label_size,
                    links,
                )
                if has_region:
                    leave_out(&masks, newest, &outside[newest, 0])
            else:
                memset(links.right, 0, mask_bytes)
            if newest == 0 or newest >= rows:
                memset(links.up, 0, mask_bytes)
            classify(level, masks.rows[held(newest - 1)], links.up, masks.words)

            row = newest - 2
            if row < part.top:
                continue
            has_findings = judge(
                level,
                masks.rows[held(row - 1)],
                masks.rows[held(row)],
                masks.rows[held(row + 1)],
                masks.faulty,
                masks.lone,
                masks.judged,
                masks.words,
            )
            if has_findings or has_region:
                report_row(&masks, row, &found)
                if found.has_fault:
                    break
            if keeps_elbows:
                for i in range(masks.words):
                    elbows[row - part.top, i] = masks.rows[held(row)].elbow[i] & masks.judged[i]
        free(masks.memory)
    return as_python(&found)


# Codes

def survey_codes(const uint8_t[:, :] block, tuple part_bounds):
    """Do as `survey_labels`, for a block of codes. A 0 is a lone cell."""
    cdef Part part = Part(part_bounds[0], part_bounds[1], part_bounds[2], part_bounds[3])
    cdef Py_ssize_t row, col, rows = block.shape[0], cols = block.shape[1]
    # The vector loop takes the cells that have a neighbour on both sides.
    cdef Py_ssize_t first = max(part.left, 1), stop = min(part.right, cols - 1)
    cdef int level = simd.level()
    cdef const uint8_t* above
    cdef const uint8_t* below
    cdef const uint8_t* cells
    cdef bint middle_is_sound
    cdef uint8_t verdict, left, right
    cdef Findings found
    found.has_fault, found.lone_count = False, 0
    cdef uint8_t* beyond_the_edge = <uint8_t*>calloc(cols, 1)
    if beyond_the_edge == NULL:
        raise MemoryError

    with nogil:
        for row in range(part.top, part.bottom):
            cells = &block[row, 0]
            above = &block[row - 1, 0] if row else beyond_the_edge
            below = &block[row + 1, 0] if row + 1 < rows else beyond_the_edge
            middle_is_sound = codes_sound(level, above, cells, below, first, stop)
            col = part.left
            while col < part.right and not found.has_fault:
                if middle_is_sound and first <= col < stop:
                    col = stop
                    continue
                left = cells[col - 1] if col else 0
                right = cells[col + 1] if col + 1 < cols else 0
                verdict = judge_code(cells[col], left, right, above[col], below[col])
                if verdict == CODE_LONE or verdict == CODE_FAULTY:
                    add_finding(&found, Cell(row, col), verdict == CODE_FAULTY)
                col += 1
            if found.has_fault:
                break
        free(beyond_the_edge)
    return as_python(&found)
