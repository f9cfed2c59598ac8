"""What the square and the rectangle kernel have in common."""

from libc.stdint cimport int64_t


cdef class Layout:
    """Where the tiles of one board lie. Subclasses add `fill` and `cell_of`."""

    cdef Label label_at(self, uint64_t row, uint64_t col) noexcept nogil:
        """Overridden by each subclass: Cython has no abstract methods."""
        return Label(0, 0)

    def locate(self, uint64_t row, uint64_t col):
        """Return the id and the code of one cell."""
        cdef Label label = self.label_at(row, col)
        return label.id, label.code

    def sample(
        self, cell_t[:, ::1] out, int64_t top, int64_t left, int64_t row_step, int64_t col_step
    ):
        """Look up a lattice of cells, one at a time."""
        cdef Py_ssize_t i, j
        with nogil:
            for i in range(out.shape[0]):
                for j in range(out.shape[1]):
                    put_label(&out[i, j], self.label_at(top + i * row_step, left + j * col_step))
