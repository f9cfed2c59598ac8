"""Retile 5x5 windows by table lookup. Importing this builds the table, in about 20 ms.

No two tiles have the same 2x2 box, so a board is a nibble for each box: its covered corners, or 0.
The 16 boxes of a window make a word, its *packing*. Packings that cover the same cells are a
*class*, and a step swaps one for another of its class. Of the 176,960 classes, the table holds the
55,915 that have several members. It is a cuckoo hash, so that a step takes no branch.
"""

from libc.stdint cimport int64_t, uint8_t, uint32_t, uint64_t

import numpy as np

from puzzlecore._native.simd cimport lowest_bit, prefetch


cpdef enum:
    MARGIN = 2  # empty boxes round the board, for the windows that hang over its edges


cdef enum:
    WINDOW = 5
    BOXES = WINDOW - 1  # along a window's side
    PACKINGS = 249651
    INDEX_BITS = 18  # of a number below PACKINGS
    SIZE_BITS = 6  # the largest class has 32 members
    SLOT_BITS = 16  # of each half of the hash table, which leaves it under half full
    BATCH = 64  # windows whose lookups overlap


# Bits. Corners are numbered as in codes, but a nibble and a set of cells go column by column.

cdef inline int corner_bit(int corner) noexcept nogil:
    return 1 << (corner >> 1 | (corner & 1) << 1)


cdef inline uint8_t tile_without(int missing) noexcept nogil:
    return 15 ^ corner_bit(missing)


cdef inline int box_shift(int row, int col) noexcept nogil:
    """Where a box is in a packing. A row of the board's boxes, a byte each, fits in by a shift."""
    return 32 * (row >> 1) + 4 * (row & 1) + 8 * col


cdef inline uint64_t left_cells(uint64_t packing) noexcept nogil:
    cdef uint64_t pairs = packing & 0x3333333333333333ULL
    cdef uint64_t triples = (pairs | pairs >> 3) & 0x0707070707070707ULL
    return <uint32_t>(triples | triples >> 30)


cdef inline uint64_t cells_of(uint64_t packing) noexcept nogil:
    """Return the covered cells, with (row, col) at bit 8 * col + row."""
    return left_cells(packing) | left_cells(packing >> 2) << 8


# The table. An entry is a class's cells, then the index of its first member, then its size.

cdef uint64_t members[PACKINGS]
cdef uint64_t entries[2][1 << SLOT_BITS]


cdef inline uint64_t entry_cells(uint64_t entry) noexcept nogil:
    return entry >> INDEX_BITS + SIZE_BITS


cdef inline const uint64_t* entry_members(uint64_t entry) noexcept nogil:
    return &members[entry >> SIZE_BITS & (1 << INDEX_BITS) - 1]


cdef inline uint64_t entry_size(uint64_t entry) noexcept nogil:
    return entry & (1 << SIZE_BITS) - 1


cdef inline uint64_t* slot_of(uint64_t cells, int half) noexcept nogil:
    cdef uint64_t factor = 0xBF58476D1CE4E5B9ULL if half else 0x94D049BB133111EBULL
    return &entries[half][cells * factor >> 64 - SLOT_BITS]


cdef inline uint64_t look_up(uint64_t cells) noexcept nogil:
    """Return the entry of a class, or 0 if it has one member."""
    cdef uint64_t one = slot_of(cells, 0)[0], other = slot_of(cells, 1)[0]
    one &= -<uint64_t>(entry_cells(one) == cells)
    return one | other & -<uint64_t>(entry_cells(other) == cells)


cdef void insert(uint64_t entry) noexcept:
    """Evict until a slot is free. The keys never vary, and with these factors that ends."""
    cdef uint64_t* slot
    cdef int half = 0
    while entry:
        slot = slot_of(entry_cells(entry), half)
        entry, slot[0], half = slot[0], entry, 1 - half


cdef struct Placement:
    uint64_t packing
    uint64_t followers  # a bit for each later placement that shares no cell with this


cdef void list_placements(Placement* placements) noexcept:
    """Order them as backtracking would try them: by first cell, and then by missing corner."""
    cdef int cell, missing, row, col, earlier, count = 0
    cdef uint64_t tile
    for cell in range(BOXES * WINDOW):
        for missing in range(4):
            row, col = cell // WINDOW, cell % WINDOW - (missing == 0)
            if 0 <= col < BOXES:
                tile = <uint64_t>tile_without(missing) << box_shift(row, col)
                placements[count] = Placement(tile, 0)
                for earlier in range(count):
                    if not cells_of(placements[earlier].packing) & cells_of(tile):
                        placements[earlier].followers |= <uint64_t>1 << count
                count += 1


cdef uint64_t* list_packings(
    uint64_t* out, uint64_t packing, const Placement* placements, uint64_t allowed
) noexcept:
    """Write a packing, and all that add allowed placements to it. Return where they end."""
    cdef const Placement* added
    out[0] = packing
    out += 1
    while allowed:
        added = &placements[lowest_bit(allowed)]
        out = list_packings(out, packing | added.packing, placements, allowed & added.followers)
        allowed &= allowed - 1
    return out


cdef int build_table() except -1:
    cdef uint64_t[::1] packings = np.empty(PACKINGS, np.uint64)
    cdef uint64_t* keys = members  # each is read before a member takes its place
    cdef Placement placements[4 * BOXES * BOXES]
    cdef uint64_t cells
    cdef Py_ssize_t i, size, start = 0, kept = 0
    list_placements(placements)
    list_packings(&packings[0], 0, placements, ~<uint64_t>0)
    for i in range(PACKINGS):
        keys[i] = cells_of(packings[i]) << INDEX_BITS | i
    np.asarray(<uint64_t[:PACKINGS]>keys).sort()
    while start < PACKINGS:
        cells, size = keys[start] >> INDEX_BITS, 0
        while start < PACKINGS and keys[start] >> INDEX_BITS == cells:
            members[kept + size] = packings[keys[start] & (1 << INDEX_BITS) - 1]
            start, size = start + 1, size + 1
        if size > 1:
            insert((cells << INDEX_BITS | kept) << SIZE_BITS | size)
            kept += size
    return 0


build_table()


# Boards

def pack(const uint8_t[:, ::1] codes, uint8_t[:, ::1] boxes, Py_ssize_t top, Py_ssize_t bottom):
    """Fill in the boxes whose top left cells are in some rows."""
    cdef Py_ssize_t row, col, cols = codes.shape[1]
    cdef const uint8_t* cells
    cdef uint8_t* out
    with nogil:
        for row in range(top, bottom):
            cells, out = &codes[row, 0], &boxes[MARGIN + row, MARGIN]
            for col in range(cols - 1):
                out[col] = (
                    tile_without(0) * (cells[col + 1] == 4 * 0 + 1)
                    | tile_without(1) * (cells[col] == 4 * 1)
                    | tile_without(2) * (cells[col] == 4 * 2)
                    | tile_without(3) * (cells[col] == 4 * 3)
                )


cdef inline uint8_t code_in(uint8_t box, int own) noexcept nogil:
    """Return the code that a box gives to one of its corners, or 0."""
    cdef uint8_t code = 0
    cdef int missing
    for missing in range(4):
        code |= (4 * missing + own) * ((missing != own) & (box == tile_without(missing)))
    return code


def unpack(const uint8_t[:, ::1] boxes, uint8_t[:, ::1] codes, Py_ssize_t top, Py_ssize_t bottom):
    """Write some rows of codes."""
    cdef Py_ssize_t row, col, cols = codes.shape[1]
    cdef const uint8_t* above
    cdef const uint8_t* level
    cdef uint8_t* out
    with nogil:
        for row in range(top, bottom):
            above, level = &boxes[MARGIN + row - 1, MARGIN], &boxes[MARGIN + row, MARGIN]
            out = &codes[row, 0]
            for col in range(cols):
                out[col] = (
                    code_in(level[col], 0)
                    | code_in(level[col - 1], 1)
                    | code_in(above[col], 2)
                    | code_in(above[col - 1], 3)
                )


# Steps

cdef inline uint64_t load_packing(const uint8_t* boxes, size_t stride) noexcept nogil:
    cdef uint64_t packing = 0
    cdef uint32_t four
    cdef int row
    for row in range(BOXES):
        four = boxes[0] | boxes[1] << 8 | boxes[2] << 16 | <uint32_t>boxes[3] << 24
        packing |= <uint64_t>four << box_shift(row, 0)
        boxes += stride
    return packing


cdef inline void store_packing(uint8_t* boxes, size_t stride, uint64_t packing) noexcept nogil:
    cdef uint32_t four
    cdef int row
    for row in range(BOXES):
        four = packing >> box_shift(row, 0) & 0x0F0F0F0F
        boxes[0], boxes[1], boxes[2], boxes[3] = four, four >> 8, four >> 16, four >> 24
        boxes += stride


cdef inline uint64_t draw(uint64_t seed, uint64_t counter) noexcept nogil:
    """Return the top 32 bits of any one output of SplitMix64."""
    cdef uint64_t bits = seed + counter * 0x9E3779B97F4A7C15ULL
    bits = (bits ^ bits >> 30) * 0xBF58476D1CE4E5B9ULL
    return (bits ^ bits >> 27) * 0x94D049BB133111EBULL >> 32


cdef struct Batch:  # of windows that share no cell
    size_t count
    size_t places[BATCH]  # of their first boxes
    uint64_t values[BATCH]  # their cells, and then their entries


cdef inline void step_batch(
    Batch* batch, uint8_t* boxes, size_t stride, uint64_t seed, uint64_t steps_before
) noexcept nogil:
    """Take each stage for all the windows, so that none waits for memory, and empty the batch."""
    cdef size_t i, kept = 0
    cdef uint64_t entry, choice
    cdef const uint64_t* chosen[BATCH]
    for i in range(batch.count):
        entry = look_up(batch.values[i])
        batch.places[kept], batch.values[kept] = batch.places[i], entry
        kept += entry != 0
    for i in range(kept):
        choice = draw(seed, steps_before + batch.places[i]) * entry_size(batch.values[i]) >> 32
        chosen[i] = entry_members(batch.values[i]) + choice
        prefetch(chosen[i])
    for i in range(kept):
        store_packing(boxes + batch.places[i], stride, chosen[i][0])
    batch.count = 0


def sweep(
    uint8_t[:, ::1] boxes,
    size_t top,
    size_t bottom,
    size_t left,
    size_t right,
    uint64_t seed,
    uint64_t first,
    uint64_t last,
):
    """Make the sweeps numbered from `first` up to `last`, over a rectangle of cells.

    Windows whose centres are alike modulo 5 share no cell, so they are taken together.
    """
    cdef uint8_t* board = &boxes[0, 0]
    cdef size_t row, place, stride = boxes.shape[1], area = boxes.shape[0] * stride
    cdef uint64_t number
    cdef int turn
    cdef Batch batch
    batch.count = 0
    with nogil:
        for number in range(first, last):
            for turn in range(WINDOW * WINDOW):
                # A knight's move from the last offset, whose windows overlap these too much.
                row = top + 2 * turn % WINDOW
                while row < bottom:
                    place = row * stride + left + (turn + turn // WINDOW) % WINDOW
                    while place < row * stride + right:
                        batch.places[batch.count] = place
                        batch.values[batch.count] = cells_of(load_packing(board + place, stride))
                        batch.count += 1
                        if batch.count == BATCH:
                            step_batch(&batch, board, stride, seed, number * area)
                        place += WINDOW
                    row += WINDOW
                step_batch(&batch, board, stride, seed, number * area)


# One window, as codes

cdef inline int corner_place(int corner) noexcept nogil:
    return WINDOW * (corner >> 1) + (corner & 1)


cdef inline int place_of_box(int shift) noexcept nogil:
    """Undo `box_shift`."""
    return WINDOW * (2 * (shift >> 5) + (shift >> 2 & 1)) + (shift >> 3 & 3)


cdef api int64_t retile_window(uint8_t* codes, uint64_t choice) noexcept nogil:
    """For puzzlecore.jit. Users' cached code links to it: never change the signature.

    `codes` are a window's 25, and may be any bytes: only whole tiles are lifted. Return the choice
    that lays them again.
    """
    cdef uint64_t packing = 0
    cdef int64_t undo = 0
    cdef uint8_t* box
    cdef uint8_t tile
    cdef int row, col, own, missing, matches, shift
    for row in range(BOXES):
        for col in range(BOXES):
            box = codes + WINDOW * row + col
            missing, matches = 0 if box[1] == 4 * 0 + 1 else box[0] >> 2 & 3, 0
            for own in range(4):
                matches += (own != missing) & (box[corner_place(own)] == 4 * missing + own)
            packing |= <uint64_t>(tile_without(missing) * (matches == 3)) << box_shift(row, col)
    cdef uint64_t entry = look_up(cells_of(packing))
    if not entry:
        return 0
    while entry_members(entry)[undo] != packing:
        undo += 1
    packing = entry_members(entry)[choice % entry_size(entry)]
    while packing:
        shift = lowest_bit(packing) & ~3
        tile, packing = packing >> shift & 15, packing & ~(<uint64_t>15 << shift)
        box = codes + place_of_box(shift)
        for own in range(4):
            box[corner_place(own)] = code_in(tile, own) or box[corner_place(own)]
    return undo
