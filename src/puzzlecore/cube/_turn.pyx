"""Turn a cube of any order in place, moving only the four strips of each layer.

A face is a view of a square of memory: an origin and two steps. Turning the face itself, or the
whole cube, only changes views. The stickers are put straight when they are read.
"""

from libc.stdint cimport int32_t, uint8_t, uint32_t

import numpy as np

# Colours, or the numbers from which a permutation's table is read off.
ctypedef fused sticker_t:
    uint8_t
    uint32_t


cdef enum:
    U, R, F, D, L, B
    # Reading or moving a face in squares of this side uses each cache line that it loads.
    SQUARE = 64


cdef struct View:
    Py_ssize_t origin, down, across


# The four faces round each axis, in the order in which a clockwise turn of U, R or F carries
# stickers, and how far to spin each so that its top row is the one that touches that face.
cdef int RING[3][4]
cdef int SPIN[3][4]
RING[:] = [[F, L, B, R], [F, U, B, D], [U, R, D, L]]
SPIN[:] = [[0, 0, 0, 0], [3, 3, 1, 3], [2, 1, 0, 3]]


cdef inline View spun(View view, int quarters, Py_ssize_t n) noexcept nogil:
    """What the view shows once it is turned clockwise."""
    for _ in range(quarters & 3):
        view = View(view.origin + (n - 1) * view.down, view.across, -view.down)
    return view


cdef inline void swap_strips(
    sticker_t* a, sticker_t* b, Py_ssize_t da, Py_ssize_t db, Py_ssize_t n
) noexcept nogil:
    cdef Py_ssize_t i
    for i in range(n):
        a[i * da], b[i * db] = b[i * db], a[i * da]


cdef inline void cycle_strips(
    sticker_t* memory, const View* ring, Py_ssize_t layer, int quarters, Py_ssize_t n
) noexcept nogil:
    """Carry row `layer` of each of four views `quarters` places onward."""
    cdef const View* second = &ring[3 if quarters == 3 else 1]
    cdef const View* fourth = &ring[1 if quarters == 3 else 3]
    cdef sticker_t* a = memory + ring[0].origin + layer * ring[0].down
    cdef sticker_t* b = memory + second.origin + layer * second.down
    cdef sticker_t* c = memory + ring[2].origin + layer * ring[2].down
    cdef sticker_t* d = memory + fourth.origin + layer * fourth.down
    cdef Py_ssize_t da = ring[0].across, db = second.across, dc = ring[2].across, dd = fourth.across
    cdef Py_ssize_t i
    if quarters == 2:
        swap_strips(a, c, da, dc, n)
        swap_strips(b, d, db, dd, n)
    elif da == db == dc == dd == 1:  # four rows: the same loop, in a form that vectorises
        for i in range(n):
            a[i], b[i], c[i], d[i] = d[i], a[i], b[i], c[i]
    else:
        for _ in range(n):
            a[0], b[0], c[0], d[0] = d[0], a[0], b[0], c[0]
            a, b, c, d = a + da, b + db, c + dc, d + dd


cdef inline void turn(
    sticker_t* memory, View* views, const int32_t* move, Py_ssize_t n
) noexcept nogil:
    cdef int i, to, axis = move[0], quarters = move[3]
    cdef Py_ssize_t layer, first = move[1], last = move[2]
    cdef View ring[4]
    if quarters == 0:
        return
    for i in range(4):
        ring[i] = spun(views[RING[axis][i]], SPIN[axis][i], n)

    if 2 * (last - first + 1) <= n:
        for layer in range(first, last + 1):
            cycle_strips(memory, ring, layer, quarters, n)
    else:  # turn the other layers back, then rotate the whole cube, which is free
        for layer in range(first):
            cycle_strips(memory, ring, layer, 4 - quarters, n)
        for layer in range(last + 1, n):
            cycle_strips(memory, ring, layer, 4 - quarters, n)
        for i in range(4):
            to = (i + quarters) & 3
            views[RING[axis][to]] = spun(ring[i], -SPIN[axis][to], n)

    if first == 0:
        views[axis] = spun(views[axis], quarters, n)
    if last == n - 1:
        views[axis + 3] = spun(views[axis + 3], -quarters, n)


def straight_views(Py_ssize_t pitch, Py_ssize_t stride):
    """Return the views of six faces that lie in order `pitch` apart, with rows `stride` apart."""
    return np.array([(face * pitch, stride, 1) for face in range(6)], np.intp)


def run_turns(
    sticker_t[::1] memory,
    Py_ssize_t[:, ::1] views,
    Py_ssize_t n,
    const int32_t[:, ::1] turns,
    const uint32_t[::1] tokens,
    Py_ssize_t[::1] done,
):
    """Make ``turns[token]`` for the tokens from ``done[0]`` on, and move ``done[0]`` along.

    Returns after some milliseconds, so that the caller can notice Ctrl-C.
    """
    cdef const int32_t* move
    cdef Py_ssize_t i = done[0], budget = 1 << 21
    with nogil:
        while i < tokens.shape[0] and budget > 0:
            move = &turns[tokens[i], 0]
            turn(&memory[0], <View*>&views[0, 0], move, n)
            budget -= n * (1 + move[2] - move[1])
            i += 1
        done[0] = i


def straighten(
    const sticker_t[::1] memory, const Py_ssize_t[:, ::1] views, int face, sticker_t[:, ::1] out
):
    """Copy out one face as it is seen."""
    cdef View view = (<const View*>&views[0, 0])[face]
    cdef Py_ssize_t row, col, left, top = 0, n = out.shape[0]
    with nogil:
        while top < n:
            left = 0
            while left < n:
                for row in range(top, min(top + SQUARE, n)):
                    for col in range(left, min(left + SQUARE, n)):
                        out[row, col] = memory[view.origin + row * view.down + col * view.across]
                left += SQUARE
            top += SQUARE


def permute_orbits(
    sticker_t[::1] memory,
    const Py_ssize_t[:, ::1] views,
    Py_ssize_t n,
    const Py_ssize_t[::1] edges,
    const uint8_t[:, :, ::1] sources,
    const uint32_t[::1] centres,
    Py_ssize_t[::1] done,
):
    """Rearrange every orbit as the orbit of its block says.

    Sticker (row, col) of the top left quarter of a face has an orbit of 24 places: place
    ``4 * face + q`` is that cell of the face spun q times. `edges` cut the quarter into blocks,
    and in block (i, j) each place takes the sticker from place ``sources[i, j, place]``. On an
    odd cube, the middle of each face comes from face ``centres[face]``. Sets ``done[0]``.
    """
    cdef View places[24]
    cdef View to[24]
    cdef View source[24]
    cdef Py_ssize_t i, j
    cdef Py_ssize_t middle[2]
    cdef int place, moved
    middle[:] = [n // 2, n // 2 + 1]
    done[0] = 1
    for place in range(24):
        places[place] = spun((<const View*>&views[0, 0])[place // 4], place, n)
    with nogil:
        for i in range(sources.shape[0]):
            for j in range(sources.shape[1]):
                moved = 0
                for place in range(24):
                    if sources[i, j, place] != place:
                        to[moved], source[moved] = places[place], places[sources[i, j, place]]
                        moved += 1
                if moved:
                    move_block(&memory[0], to, source, moved, &edges[i], &edges[j])
        if n % 2:
            for i in range(6):
                to[i], source[i] = places[4 * i], places[4 * centres[i]]
            move_block(&memory[0], to, source, 6, middle, middle)


cdef void move_block(
    sticker_t* memory,
    const View* to,
    const View* source,
    int count,
    const Py_ssize_t* rows,
    const Py_ssize_t* cols,
) noexcept nogil:
    """Copy a block between pairs of views, all at once. `rows` and `cols` are start and stop."""
    cdef sticker_t held[24][SQUARE]
    cdef sticker_t* line
    cdef Py_ssize_t row, col, step, width, left = cols[0]
    cdef int i
    while left < cols[1]:
        width = min(SQUARE, cols[1] - left)
        for row in range(rows[0], rows[1]):
            for i in range(count):
                step = source[i].across
                line = memory + source[i].origin + row * source[i].down + left * step
                for col in range(width):
                    held[i][col] = line[col * step]
            for i in range(count):
                step = to[i].across
                line = memory + to[i].origin + row * to[i].down + left * step
                for col in range(width):
                    line[col * step] = held[i][col]
        left += width
