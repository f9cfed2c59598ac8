from hypothesis import strategies as st


@st.composite
def moves(draw, n):
    """One move in a form that the reference reads too."""
    first, last = sorted(draw(st.tuples(st.integers(1, n), st.integers(1, n))))
    face = draw(st.sampled_from("URFDLB"))
    name = draw(
        st.sampled_from([face, f"{last}{face}", f"{first}-{last}{face}w", *"xyz"[first % 3]])
    )
    return name + draw(st.sampled_from(["", "2", "'", "3'"]))


def sequences(n, most=12):
    return st.lists(moves(n), max_size=most).map(" ".join)
