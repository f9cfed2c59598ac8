# A face is a view of a square of memory, with a count of the quarter turns that it has been spun.
# faces.py lays the memory out.

cdef struct View:
    Py_ssize_t origin, spin


# A view made ready for use: cell (row, col) is at ``origin + rows[row] + cols[col]``.
cdef struct Frame:
    Py_ssize_t origin
    const Py_ssize_t* rows
    const Py_ssize_t* cols


cdef struct Cube:
    View* views
    const Py_ssize_t* offsets  # four rows of n: rows, columns, rows reversed, columns reversed
    Py_ssize_t n
    bint tiled  # if not, the offsets are evenly spaced


cdef inline Cube cube_of(const Py_ssize_t[:, ::1] offsets, Py_ssize_t[:, ::1] views) noexcept:
    cdef Py_ssize_t n = offsets.shape[1]
    return Cube(<View*>&views[0, 0], &offsets[0, 0], n, offsets[1, n - 1] != n - 1)


cdef inline Frame frame_of(Cube cube, int face, int quarters) noexcept nogil:
    """A face as it would look if it were spun clockwise."""
    cdef Py_ssize_t spin = cube.views[face].spin + quarters
    return Frame(
        cube.views[face].origin,
        cube.offsets + cube.n * (spin & 3),
        cube.offsets + cube.n * ((spin + 1) & 3),
    )
