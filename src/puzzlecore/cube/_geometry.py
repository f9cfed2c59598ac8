"""How the faces of a cube lie to one another. Everything else follows from `AROUND`.

A *frame* is a face with one of its four edges uppermost: frame ``4 * face + q`` has on top the
edge that is q steps clockwise from the face's top edge in the usual net.
"""

FACES = "URFDLB"  # the first three name the axes; face + 3 lies opposite each of them
U, R, F, D, L, B = range(6)

# Each face's neighbours, clockwise from its top edge in the usual net.
AROUND = ((B, R, F, L), (U, B, D, F), (U, R, D, L), (F, R, B, L), (U, F, D, B), (U, L, D, R))

# The usual net is a cross. Its three bands of faces, each with the column at which it starts:
NET = ((1, (U,)), (0, (L, F, R, B)), (1, (D,)))


def opposite(face: int) -> int:
    return (face + 3) % 6


def frame_of(face: int, edge: int) -> int:
    return 4 * face + edge % 4


def face_of(frame: int) -> int:
    return frame // 4


def edge_of(frame: int) -> int:
    return frame % 4


def frame_under(above: int, face: int) -> int:
    """Return the frame of `face` whose top edge it shares with its neighbour `above`."""
    return frame_of(face, AROUND[face].index(above))


def across(frame: int) -> int:
    """Return the frame on the other side of this one's top edge."""
    face = face_of(frame)
    return frame_under(face, AROUND[face][edge_of(frame)])


def ring(axis: int) -> list[int]:
    """Return the frames under face U, R or F, in the order in which it turns stickers onward."""
    return [frame_under(axis, face) for face in AROUND[axis]]


def carried(face: int, about: int, quarters: int) -> int:
    """Return where a face goes when the whole cube follows a turn of the face `about`."""
    around = AROUND[about]
    return around[(around.index(face) + quarters) % 4] if face in around else face


def _held(up: int, quarters: int) -> tuple[int, ...]:
    """Return the faces that are seen at U R F D L B when `up` is on top, turned round so far."""
    right, front = (AROUND[up][(quarters + step) % 4] for step in (0, 1))
    return up, right, front, opposite(up), opposite(right), opposite(front)


# The colours of the faces of a solved cube, in each of the 24 ways to hold it.
ROTATIONS = frozenset(_held(up, quarters) for up in range(6) for quarters in range(4))
