"""Turn a cube of any order in place, moving only the four strips of each layer.

Turning a face itself, or the whole cube, only changes the views of frames.pxd. Finding a layer's
strips is a chain of look-ups, each of which waits for the last. So they are found for many layers
first, which lets those waits overlap, and only then moved.
"""

from libc.stdint cimport int32_t, uint8_t, uint32_t
from libc.string cimport memcpy

cimport puzzlecore._native.simd as simd
from puzzlecore._native.simd cimport SIMD_PORTABLE
from puzzlecore.cube._engine.single.frames cimport Cube, Frame, View, cube_of, frame_of
from puzzlecore.cube._engine.single.layers cimport (
    BLOCK, TILE, Layer, Spacing, sticker_t,
    cycle_cells, cycle_odd_tiles, cycle_tiles, prepare_controls,
)

from puzzlecore.cube import _geometry


cdef enum:
    CELLS_PER_CALL = 1 << 21  # some milliseconds of work
    QUEUE = 32  # layers


# The four faces round an axis, in the order in which a turn carries stickers, and how far to spin
# each so that its top row is the one that touches U, R or F.
cdef struct Ring:
    int faces[4]
    int spins[4]


cdef Ring RINGS[3][2]  # for a clockwise turn of that face, and an anticlockwise one
for axis in range(3):
    for place, frame in enumerate(_geometry.ring(axis)):
        for back, index in enumerate([place, -place % 4]):
            RINGS[axis][back].faces[index] = _geometry.face_of(frame)
            RINGS[axis][back].spins[index] = -_geometry.edge_of(frame) % 4

prepare_controls()


# A row of `turns`: the `Turn` of _notation/moves.py.
cdef struct Turn:
    int32_t axis, first, last, quarters


# A ring's faces as they are spun now. Strip k of face i begins `rows[i][k]` past `origins[i]`.
cdef struct Strips:
    uint8_t* origins[4]
    const Py_ssize_t* rows[4]
    unsigned int ways[4]


# One cube, and the layers that are waiting to be turned.
cdef struct Turner:
    Cube cube
    int level
    Spacing spacing
    # For each spin of a face: its rows as in a frame, and where a row begins and has its middle.
    const Py_ssize_t* rows[4]
    Py_ssize_t to_first[4]
    Py_ssize_t to_middle[4]
    Strips strips[6]  # for each of RINGS
    unsigned int current  # a bit for each of those that no spin or rotation has outdated
    Layer queue[QUEUE]
    Py_ssize_t queued


cdef inline void set_up(Turner* turner, Cube cube, int level) noexcept nogil:
    cdef const Py_ssize_t* cols
    cdef Py_ssize_t spin, step, hop, n = cube.n, tiles = (n + TILE - 1) // TILE
    turner.cube, turner.level, turner.spacing.tiles, turner.queued = cube, level, tiles, 0
    turner.current = 0
    for spin in range(4):
        cols = cube.offsets + n * ((spin + 1) & 3)
        turner.rows[spin], turner.to_first[spin] = cube.offsets + n * spin, cols[0]
        turner.to_middle[spin] = cols[n // 2] - cols[0]
        turner.spacing.steps[spin] = step = cols[1] - cols[0] if n > 1 else 0
        if cube.tiled:  # the last cell is at the far side of the last tile
            turner.spacing.hops[spin] = hop = cols[BLOCK] - cols[0]
            turner.spacing.jumps[spin] = (
                (cols[n - 1] - (BLOCK - 1) * step - hop - cols[0]) // (tiles - 1)
            )


cdef void turn_queued(sticker_t* memory, Turner* turner) noexcept nogil:
    cdef Py_ssize_t i
    if not (sticker_t is uint8_t and turner.cube.tiled):
        for i in range(turner.queued):
            cycle_cells(memory, &turner.queue[i], &turner.spacing, turner.cube.n)
    elif turner.cube.n & 1:
        for i in range(turner.queued):
            cycle_odd_tiles(&turner.queue[i], &turner.spacing, turner.level, turner.to_middle)
    else:
        cycle_tiles(turner.queue, turner.queued, &turner.spacing, turner.level)
    turner.queued = 0


cdef inline void find_strips(
    sticker_t* memory, const Turner* turner, const Ring* ring, Strips* strips
) noexcept nogil:
    cdef View view
    cdef Py_ssize_t i, spin
    for i in range(4):
        view = turner.cube.views[ring.faces[i]]
        strips.ways[i] = spin = (view.spin + ring.spins[i]) & 3
        strips.origins[i] = <uint8_t*>(memory + view.origin + turner.to_first[spin])
        strips.rows[i] = turner.rows[spin]


cdef inline void queue_layer(
    sticker_t* memory, Turner* turner, int axis, Py_ssize_t number, int quarters
) noexcept nogil:
    """Have a layer's strip on each face of the ring carried `quarters` places onward."""
    cdef Layer* layer = &turner.queue[turner.queued]
    cdef size_t i, back = quarters == 3, ring = 2 * axis + back
    cdef Strips* strips = &turner.strips[ring]
    if not turner.current >> ring & 1:
        find_strips(memory, turner, &RINGS[axis][back], strips)
        turner.current |= 1 << ring
    memcpy(layer.ways, strips.ways, sizeof(layer.ways))
    for i in range(4):
        layer.firsts[i] = strips.origins[i] + strips.rows[i][number] * sizeof(sticker_t)
    layer.half = quarters == 2
    turner.queued += 1
    if turner.queued == QUEUE:
        turn_queued(memory, turner)


cdef inline void rotate(Cube cube, int axis, int quarters) noexcept nogil:
    """Carry the four faces of a ring onward whole."""
    cdef const Ring* ring = &RINGS[axis][0]
    cdef View before[4]
    cdef int i, to
    for i in range(4):
        before[i] = cube.views[ring.faces[i]]
    for i in range(4):
        to = (i + quarters) & 3
        cube.views[ring.faces[to]] = View(
            before[i].origin, (before[i].spin + ring.spins[i] - ring.spins[to]) & 3
        )


cdef inline void turn(sticker_t* memory, Turner* turner, const Turn* move) noexcept nogil:
    cdef View* views = turner.cube.views
    cdef int axis = move.axis, quarters = move.quarters, way = quarters
    cdef Py_ssize_t first = move.first, last = move.last, n = turner.cube.n
    cdef Py_ssize_t layer, start = first, stop = last + 1
    if quarters == 0:
        return
    if 0 < first == last < n - 1:  # one slice, as most turns of a large cube are
        queue_layer(memory, turner, axis, first, quarters)
        return
    if 2 * (stop - start) > n:  # rotate the whole cube, which is free, and turn the others back
        rotate(turner.cube, axis, quarters)
        turner.current = 0
        start, stop, way = last + 1, first + n, 4 - quarters  # on past layer n - 1, round to 0
    for layer in range(start, stop):
        queue_layer(memory, turner, axis, layer if layer < n else layer - n, way)

    if first == 0:
        views[axis].spin = (views[axis].spin + quarters) & 3
        turner.current = 0
    if last == n - 1:
        views[axis + 3].spin = (views[axis + 3].spin - quarters) & 3
        turner.current = 0


def run_turns(
    sticker_t[::1] memory,
    const Py_ssize_t[:, ::1] offsets,
    Py_ssize_t[:, ::1] views,
    const int32_t[:, ::1] turns,
    const uint32_t[::1] tokens,
    Py_ssize_t start,
    long long[::1] made,
):
    """Make ``turns[token]`` for the tokens that are still due, and count them in ``made[0]``.

    `tokens` are the moves of a longer run from number `start` on, and ``made[0]`` counts from the
    start of that run. Returns after some milliseconds, so that the caller can notice Ctrl-C.
    """
    cdef Cube cube = cube_of(offsets, views)
    cdef Turner turner
    cdef const Turn* move
    cdef Py_ssize_t i = made[0] - start, budget = CELLS_PER_CALL
    set_up(&turner, cube, simd.level() if cube.tiled else SIMD_PORTABLE)  # others need not ask
    with nogil:
        while i < tokens.shape[0] and budget > 0:
            move = <const Turn*>&turns[tokens[i], 0]
            turn(&memory[0], &turner, move)
            budget -= cube.n * (1 + move.last - move.first)
            i += 1
        turn_queued(&memory[0], &turner)
        made[0] = start + i


def read_face(
    const sticker_t[::1] memory,
    const Py_ssize_t[:, ::1] offsets,
    Py_ssize_t[:, ::1] views,
    int face,
    Py_ssize_t top,
    sticker_t[:, ::1] out,
):
    """Copy out the rows of a face from `top` on, as they are seen."""
    cdef Frame frame = frame_of(cube_of(offsets, views), face, 0)
    cdef const sticker_t* line
    cdef sticker_t* target
    cdef Py_ssize_t row, col, n = out.shape[1]
    with nogil:
        for row in range(out.shape[0]):
            line, target = &memory[frame.origin + frame.rows[top + row]], &out[row, 0]
            for col in range(n):
                target[col] = line[frame.cols[col]]


def write_face(
    uint8_t[::1] memory,
    const Py_ssize_t[:, ::1] offsets,
    Py_ssize_t[:, ::1] views,
    int face,
    const uint8_t[:, :] stickers,
):
    cdef Frame frame = frame_of(cube_of(offsets, views), face, 0)
    cdef Py_ssize_t row, col
    with nogil:
        for row in range(stickers.shape[0]):
            for col in range(stickers.shape[1]):
                memory[frame.origin + frame.rows[row] + frame.cols[col]] = stickers[row, col]
