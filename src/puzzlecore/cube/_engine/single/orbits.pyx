"""Carry out any sequence of turns in one pass, given what it does to each orbit of stickers."""

from libc.stdint cimport uint8_t, uint32_t

from puzzlecore.cube._engine.single.frames cimport Cube, Frame, cube_of, frame_of


cdef enum:
    HELD_CELLS = 128  # cells of a row that are held at once


def permute_orbits(
    uint8_t[::1] memory,
    const Py_ssize_t[:, ::1] offsets,
    Py_ssize_t[:, ::1] views,
    const Py_ssize_t[::1] cuts,
    const uint8_t[:, :, ::1] sources,
    const uint32_t[::1] centres,
    Py_ssize_t[::1] done,
):
    """Rearrange every orbit as the orbit of its block says, and set ``done[0]``.

    Sticker (row, col) of the top left quarter of a face has an orbit of 24 places: place
    ``4 * face + q`` is that cell of the face spun q times. `cuts` cut the quarter into blocks,
    and in block (i, j) each place takes the sticker from place ``sources[i, j, place]``. On an
    odd cube, the middle of each face comes from face ``centres[face]``.
    """
    cdef Cube cube = cube_of(offsets, views)
    cdef Frame places[24]
    cdef Frame to[24]
    cdef Frame source[24]
    cdef Py_ssize_t i, j
    cdef Py_ssize_t middle[2]
    cdef int place, moved
    middle[:] = [cube.n // 2, cube.n // 2 + 1]
    with nogil:
        for place in range(24):
            places[place] = frame_of(cube, place // 4, place)
        for i in range(sources.shape[0]):
            for j in range(sources.shape[1]):
                moved = 0
                for place in range(24):
                    if sources[i, j, place] != place:
                        to[moved], source[moved] = places[place], places[sources[i, j, place]]
                        moved += 1
                if moved:
                    move_block(&memory[0], to, source, moved, &cuts[i], &cuts[j])
        if cube.n % 2:
            for i in range(6):
                to[i], source[i] = places[4 * i], places[4 * centres[i]]
            move_block(&memory[0], to, source, 6, middle, middle)
        done[0] = 1


cdef void move_block(
    uint8_t* memory,
    const Frame* to,
    const Frame* source,
    int count,
    const Py_ssize_t* rows,
    const Py_ssize_t* cols,
) noexcept nogil:
    """Copy a block between pairs of frames, all at once. `rows` and `cols` are start and stop."""
    cdef uint8_t held[24][HELD_CELLS]
    cdef Frame frame
    cdef uint8_t* line
    cdef Py_ssize_t row, col, width, left = cols[0]
    cdef int i
    while left < cols[1]:
        width = min(HELD_CELLS, cols[1] - left)
        for row in range(rows[0], rows[1]):
            for i in range(count):
                frame = source[i]
                line = memory + frame.origin + frame.rows[row]
                for col in range(width):
                    held[i][col] = line[frame.cols[left + col]]
            for i in range(count):
                frame = to[i]
                line = memory + frame.origin + frame.rows[row]
                for col in range(width):
                    line[frame.cols[left + col]] = held[i][col]
        left += width
