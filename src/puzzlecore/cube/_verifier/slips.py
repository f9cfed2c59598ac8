"""Find the slips that would explain an unreachable cube.

Each kind of slip proposes the cubes that undoing it would give, and the rules decide among them.
The kinds are tried in order of likelihood. Within a kind, the cube that is nearest to solved comes
first, since a slip is far likelier to break up a block of one colour than to make one.
"""

from collections import Counter
from collections.abc import Callable, Iterable, Iterator
from functools import lru_cache
from itertools import combinations, product
from typing import NamedTuple

import numpy as np

from puzzlecore._core.arguments import Array
from puzzlecore.cube import _pieces
from puzzlecore.cube._geometry import AROUND, FACES, ROTATIONS
from puzzlecore.cube._verifier.rules import broken_rule
from puzzlecore.cube._wording import FACE_NAMES, colour_names, face_name, numbered, spot

MAX_ORDER = 20  # nobody types in a larger cube, and checking one should stay quick

# A wrong sticker makes suspects of six at most: two corners, or all the fixed centres.
_MOST_SUSPECTS = 2 * 6

# How a face may have been read, and what puts that right.
_Misreadings = dict[str, Callable[[Array], Array]]
_TURNED: _Misreadings = {
    "upside down": lambda face: np.rot90(face, 2),
    "sideways (turned clockwise)": lambda face: np.rot90(face, 1),
    "sideways (turned anticlockwise)": lambda face: np.rot90(face, -1),
}
_MIRRORED: _Misreadings = {
    "from right to left": np.fliplr,
    "from bottom to top": np.flipud,
    "column by column": np.transpose,
    "column by column from the end": lambda face: np.rot90(face, 2).T,
}


class Slip(NamedTuple):
    description: str
    repaired: Array  # flat
    places: tuple[int, ...] = ()  # of the stickers that were mistyped, if it is such a slip


def find(faces: Array, letters: str) -> Iterator[Slip]:
    """Yield each slip whose undoing makes unreachable (6, N, N) colours valid, likeliest first."""
    n, seen = faces.shape[1], {faces.tobytes()}
    for kind in _kinds(faces.reshape(-1), n, letters):
        for slip in sorted(kind, key=lambda slip: _borders(slip.repaired.reshape(6, n, n))):
            if (key := slip.repaired.tobytes()) not in seen:
                seen.add(key)
                if not broken_rule(slip.repaired.reshape(6, n, n), FACES, threads=1):
                    yield slip


def hint_for(faces: Array, letters: str) -> str:
    """Describe the likeliest slip, and name any stickers that could as well be the wrong ones."""
    n = faces.shape[1]
    slips = find(faces, letters)
    if n > MAX_ORDER or (best := next(slips, None)) is None:
        return ""
    others = best.places and {place for slip in slips for place in slip.places} - {*best.places}
    if not others:
        return best.description
    listed = " or ".join(numbered(place, n) for place in sorted(others))
    return f"{best.description}; if not, look at sticker {listed}"


def _kinds(stickers: Array, n: int, letters: str) -> Iterator[Iterable[Slip]]:
    surplus = np.bincount(stickers, minlength=6) - n * n
    if surplus.any():  # every other slip only moves stickers about
        if abs(surplus).sum() == 2:
            wrong, right = int(surplus.argmax()), int(surplus.argmin())
            yield _wrong_stickers(stickers, n, wrong, right, letters)
        return
    for descriptions, gathers in _misread_faces(n):
        # Hardly any pass this test, which is far quicker than the rules.
        possible = np.flatnonzero(_have_real_corners(stickers, gathers, n))
        yield (Slip(descriptions[i], stickers[gathers[i]]) for i in possible)
    suspects = _suspects(stickers, n)
    if not suspects:
        yield _turned_pieces(stickers, n)
        yield _exchanged_pieces(stickers, n)
        # Two edges that have swapped a sticker can pass for each other.
        suspects = sorted(place for _, edge in _named_pieces("edge", n) for place in edge)
    elif len(suspects) > _MOST_SUSPECTS:
        return
    pairs = list(combinations(suspects, 2))
    yield (_swap(stickers, n, first, second) for first, second in pairs if second - first == 1)
    yield (_swap(stickers, n, first, second) for first, second in pairs if second - first > 1)


def _wrong_stickers(stickers: Array, n: int, wrong: int, right: int, letters: str) -> list[Slip]:
    names, slips = colour_names(letters), []
    for place in _suspects(stickers, n):
        if stickers[place] == wrong:
            repaired = stickers.copy()
            repaired[place] = right
            which = f"{spot(place, n)} sticker" if n <= 3 else f"sticker in {spot(place, n)}"
            description = (
                f"on the {face_name(place, n)} face, the {which} is probably {names[right]}, "
                f"not {names[wrong]} (sticker {place + 1})"
            )
            slips.append(Slip(description, repaired, (place,)))
    return slips


def _swap(stickers: Array, n: int, first: int, second: int) -> Slip:
    description = f"stickers {numbered(first, n)} and {numbered(second, n)} are probably swapped"
    return Slip(description, _moved(stickers, [first, second], [second, first]), (first, second))


def _turned_pieces(stickers: Array, n: int) -> Iterator[Slip]:
    for kind, steps, fault, remedy in (
        ("corner", 1, "a corner was probably twisted", "twist the {} corner clockwise"),
        ("corner", -1, "a corner was probably twisted", "twist the {} corner anticlockwise"),
        ("edge", 1, "an edge was probably flipped", "flip the {} edge"),
    ):
        for name, places in _named_pieces(kind, n):
            description = f"{fault}, as in a fall: {remedy.format(name)}, or any other, by hand"
            yield Slip(description, _moved(stickers, places, places[steps:] + places[:steps]))


def _exchanged_pieces(stickers: Array, n: int) -> Iterator[Slip]:
    for kind in "edge", "corner":
        for (first, here), (second, there) in combinations(_named_pieces(kind, n), 2):
            description = (
                "two pieces were probably put back in each other's places: exchange the "
                f"{first} and {second} {kind}s, or any other two, by hand"
            )
            yield Slip(description, _moved(stickers, here + there, there + here))


def _named_pieces(kind: str, n: int) -> list[tuple[str, list[int]]]:
    """List the corners or the middle edges, each with a name such as "top front right"."""
    if kind == "edge" and n % 2 == 0:
        return []
    order = ["top", "bottom", "front", "back", "right", "left"]
    return [
        (" ".join(sorted((face_name(place, n) for place in places), key=order.index)), places)
        for places in (_pieces.corners(n) if kind == "corner" else _pieces.edges(n)).tolist()
    ]


@lru_cache(maxsize=8)
def _misread_faces(n: int) -> list[tuple[list[str], Array]]:
    """List the kinds of slip of whole faces: descriptions, and the gathers that undo them."""
    places = np.arange(6 * n * n).reshape(6, n, n)

    def gather(changed: dict[int, Array]) -> Array:
        return np.ravel([changed.get(face, places[face]) for face in range(6)])

    kinds: list[dict[str, Array]] = [{}, {}, {}, {}]
    turned, mirrored, exchanged, two_turned = kinds
    for face, name in enumerate(FACE_NAMES):
        read = f"the {name} face was probably read"
        advice = f"its first row must be the one beside the {FACE_NAMES[AROUND[face][0]]} face"
        for how, undo in _TURNED.items():
            turned[f"{read} {how}: {advice}"] = gather({face: undo(places[face])})
        for how, undo in _MIRRORED.items():
            mirrored[f"{read} mirrored, {how}"] = gather({face: undo(places[face])})
    for (a, first), (b, second) in combinations(enumerate(FACE_NAMES), 2):
        description = f"the {first} and {second} faces are probably exchanged"
        exchanged[description] = gather({a: places[b], b: places[a]})
        for how_a, how_b in product(_TURNED, repeat=2):
            description = f"the {first} face was probably read {how_a}, and the {second} {how_b}"
            undone = {a: _TURNED[how_a](places[a]), b: _TURNED[how_b](places[b])}
            two_turned[description] = gather(undone)
    return [(list(kind), np.array(list(kind.values()))) for kind in kinds]


def _have_real_corners(stickers: Array, gathers: Array, n: int) -> Array:
    if n == 1:
        return np.ones(len(gathers), bool)
    is_real = np.zeros((6, 6, 6), bool)
    is_real[*zip(*_pieces.identities("corner"), strict=True)] = True
    corners = stickers[gathers[:, _pieces.corners(n)]]
    return np.asarray(is_real[*corners.T].all(axis=0))


def _suspects(stickers: Array, n: int) -> list[int]:
    """Return the places of the pieces that no cube has, or that this cube has too many of."""
    suspects: list[int] = []
    centres = _pieces.fixed_centres(n)
    if n % 2 and tuple(stickers[centres].tolist()) not in ROTATIONS:
        suspects += centres.tolist()
    for orbit in _pieces.movable(n):
        solved, shown = _pieces_showing(orbit // n**2), _pieces_showing(stickers[orbit])
        surplus = Counter(shown) - Counter(solved)
        suspects += orbit[[piece in surplus for piece in shown]].ravel().tolist()
    return sorted(suspects)


def _pieces_showing(colours: Array) -> list[tuple[int, ...]]:
    """Name each piece of an orbit by its colours, in a way that no twist or flip changes."""
    turns = range(_pieces.orientations(colours))
    return [min((*piece[k:], *piece[:k]) for k in turns) for piece in colours.tolist()]


def _moved(stickers: Array, sources: list[int], targets: list[int]) -> Array:
    moved = stickers.copy()
    moved[targets] = stickers[sources]
    return moved


def _borders(faces: Array) -> int:
    """Count the neighbours on a face that differ in colour."""
    across, down = faces[:, :, 1:] != faces[:, :, :-1], faces[:, 1:] != faces[:, :-1]
    return int(np.count_nonzero(across) + np.count_nonzero(down))
