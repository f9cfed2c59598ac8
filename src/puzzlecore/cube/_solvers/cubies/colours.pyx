"""Between colours and solutions: read the pieces of small cubes, and replay moves on them."""

from libc.stdint cimport int8_t, uint8_t, uint32_t
from libc.string cimport memcpy

from puzzlecore.cube._solvers.cubies.group cimport (
    CORNERS, PIECES, STICKERS, orientation_of, piece_of
)


cdef enum:
    MOST_FACELETS = 54


def read_cubes(
    const uint8_t[:, ::1] states,
    const uint8_t[::1] places,
    const uint8_t[::1] anchors,
    const uint8_t[:, :, ::1] faces_by_anchors,
    const uint8_t[:, :, ::1] stickers_by_faces,
    uint8_t[:, ::1] cubes,
):
    """Write each state as in group.py. Returns the first that is not reachable, or None.

    Colours run from 0 to 5. Those at the two `anchors` say which face each colour belongs on.
    `places` says where each sticker is in a state. A 2x2x2 is taken to have solved edges.
    """
    cdef Py_ssize_t row
    cdef const uint8_t* faces
    cdef bint has_edges = states.shape[1] == MOST_FACELETS
    cdef uint8_t shown[STICKERS]
    cdef int sticker, face
    for row in range(states.shape[0]):
        faces = &faces_by_anchors[states[row, anchors[0]], states[row, anchors[1]], 0]
        if faces[0] == faces[1]:  # no cube has these two colours side by side
            return row
        for face in range(6 if has_edges else 0):
            if faces[states[row, 9 * face + 4]] != face:
                return row
        for sticker in range(STICKERS):
            shown[sticker] = faces[states[row, places[sticker]]]
        if not identify(shown, stickers_by_faces, has_edges, &cubes[row, 0]):
            return row
        if not is_reachable(&cubes[row, 0], has_edges):
            return row
    return None


cdef inline int next_on_piece(int sticker) noexcept nogil:
    return sticker + PIECES if sticker + PIECES < STICKERS else piece_of(sticker)


cdef bint identify(
    const uint8_t* shown, const uint8_t[:, :, ::1] stickers_by_faces, bint has_edges, uint8_t* cube
) noexcept nogil:
    """Name each sticker by its face and that of the next on its piece. False if they disagree."""
    cdef int place
    cdef bint is_edge
    for place in range(STICKERS):
        is_edge = piece_of(place) >= CORNERS
        cube[place] = place
        if has_edges or not is_edge:
            cube[place] = stickers_by_faces[is_edge, shown[place], shown[next_on_piece(place)]]
    for place in range(STICKERS):
        if cube[place] >= STICKERS or cube[next_on_piece(place)] != next_on_piece(cube[place]):
            return False
    return True


cdef bint is_reachable(const uint8_t* cube, bint has_edges) noexcept nogil:
    cdef uint32_t seen = 0
    cdef int place, other, twists = 0, flips = 0, swaps = 0
    cdef uint8_t pieces[PIECES]
    for place in range(PIECES):
        pieces[place] = piece_of(cube[place])
        seen |= 1 << pieces[place]
        if place < CORNERS:
            twists += orientation_of(cube[place])
        else:
            flips += orientation_of(cube[place])
        for other in range(place):
            swaps += pieces[other] > pieces[place]
    if has_edges and (flips % 2 or swaps % 2):
        return False
    return seen == (1 << PIECES) - 1 and twists % 3 == 0


def all_solved_by(
    const uint8_t[:, ::1] states,
    const uint8_t[:, ::1] gathers,
    const uint8_t[:, ::1] solutions,
    const int8_t[::1] lengths,
):
    """Whether the moves leave each face of each state in one colour. It knows only stickers."""
    cdef uint8_t before[MOST_FACELETS]
    cdef uint8_t after[MOST_FACELETS]
    cdef Py_ssize_t row, i, place, size = states.shape[1], area = size // 6
    for row in range(states.shape[0]):
        memcpy(after, &states[row, 0], size)
        for i in range(lengths[row]):
            memcpy(before, after, size)
            for place in range(size):
                after[place] = before[gathers[solutions[row, i], place]]
        for place in range(size):
            if after[place] != after[place - place % area]:
                return False
    return True
