"""Cut UTF-8 text into lines of cells. What the lines are for is for Python to say.

A whole number from 0 up, however it is spelt, becomes its value. Any other cell becomes
``-1 - i``, where i numbers the distinct spellings.
"""

from libc.stdint cimport int32_t, int64_t, uint8_t, uint64_t
from libc.string cimport memchr, memset


cdef extern from "Python.h":
    const char* PyUnicode_AsUTF8AndSize(object text, Py_ssize_t* size) except NULL


cdef enum:
    # Kinds of byte, as bits.
    SEPARATOR = 1  # ends a cell
    PADDING = 2  # is dropped from both ends of a cell
    MAX_DIGITS = 18  # of which any number fits in an int64
    NOT_A_NUMBER = -1
    EMPTY = 256  # the index of the empty spelling, after those of one byte


cdef enum:
    # The columns of the table of lines.
    OFFSET  # in characters, of the line's start
    COUNT  # its cells
    LEADING  # the empty cells at its start; all of them, if it has no others
    TRAILING  # and at its end


cdef inline bint is_digit(uint8_t byte) noexcept nogil:
    return <uint8_t>(byte - ord("0")) < 10


cdef inline bint continues_a_character(uint8_t byte) noexcept nogil:
    return (byte & 0xC0) == 0x80


cdef int64_t whole_number(const uint8_t* at, const uint8_t* end) noexcept nogil:
    """Read the likes of 7, 7.0 and 7.000e+00. Rarer spellings are left to Python."""
    cdef uint64_t digits = 0
    cdef int length = 0, zeros = 0, exponent = 0, scale = 0  # the value is digits * 10^scale
    cdef bint after_point = False
    if at == end or not is_digit(at[0]):
        return NOT_A_NUMBER
    while at < end and (is_digit(at[0]) or (at[0] in b".," and not after_point)):
        if not is_digit(at[0]):
            after_point = True
        elif at[0] == ord("0"):  # held back, in case only zeros follow
            zeros += digits != 0
            scale -= after_point
        else:
            length += zeros + 1
            if length > MAX_DIGITS:
                return NOT_A_NUMBER
            for _ in range(zeros + 1):
                digits *= 10
            digits, zeros = digits + at[0] - ord("0"), 0
            scale -= after_point
        at += 1
    if (
        end - at == 4 and at[0] in b"eE" and at[1] == ord("+")
        and is_digit(at[2]) and is_digit(at[3])
    ):
        exponent = 10 * (at[2] - ord("0")) + at[3] - ord("0")
    elif at != end:
        return NOT_A_NUMBER
    scale += zeros + exponent
    if digits and not 0 <= scale <= MAX_DIGITS - length:
        return NOT_A_NUMBER
    for _ in range(scale if digits else 0):
        digits *= 10
    return digits


cdef class Splitter:
    """Reads `text` a batch of lines at a time.

    Cells lie between single `separators`, and may be empty or in quotes. If `merge` is set, a run
    of separators is one, as with spaces. Without any separators, each character is a cell.
    """

    cdef readonly list spellings
    cdef readonly bint finished
    cdef object text  # keeps the bytes alive
    cdef const uint8_t* at
    cdef const uint8_t* end
    cdef Py_ssize_t offset
    cdef bint merge, by_character, is_ascii
    cdef uint8_t kinds[256]
    cdef dict keys
    cdef int64_t short_keys[EMPTY + 1]  # of spellings of one byte or none; 0 until first seen

    def __cinit__(self, str text, bytes separators, bint merge):
        cdef Py_ssize_t size
        self.at = <const uint8_t*>PyUnicode_AsUTF8AndSize(text, &size)
        self.text, self.end, self.is_ascii = text, self.at + size, size == len(text)
        self.merge, self.by_character = merge, not separators
        self.spellings, self.keys = [], {}
        memset(self.kinds, 0, sizeof(self.kinds))
        for byte in b" \t\v\f":
            self.kinds[byte] = PADDING
        for byte in separators:
            self.kinds[byte] = SEPARATOR | (PADDING if merge else 0)

    def next_line_bytes(self):
        """Return the length of the next line, which has at most one cell more than that."""
        return self.end_of_line() - self.at

    def read(self, int64_t[::1] cells, int32_t[:, ::1] lines):
        """Read the lines that surely fit. Returns how many cells and how many lines were filled."""
        cdef Py_ssize_t cell_count = 0, line_count = 0, count
        cdef const uint8_t* stop
        while not self.finished and line_count < lines.shape[0]:
            stop = self.end_of_line()
            if cell_count + (stop - self.at) + 1 > cells.shape[0]:
                break
            if self.by_character:
                count = self.read_characters(self.at, stop, &cells[cell_count])
            else:
                count = self.read_cells(self.at, stop, &cells[cell_count])
            self.describe(&lines[line_count, 0], &cells[cell_count], count)
            cell_count += count
            line_count += 1
            self.move_past(stop)
        return cell_count, line_count

    cdef inline const uint8_t* end_of_line(self) noexcept:
        cdef const uint8_t* newline = <const uint8_t*>memchr(self.at, ord("\n"), self.end - self.at)
        return newline if newline else self.end

    cdef inline void move_past(self, const uint8_t* stop) noexcept:
        cdef Py_ssize_t i
        self.offset += stop - self.at + 1
        if not self.is_ascii:
            for i in range(stop - self.at):
                self.offset -= continues_a_character(self.at[i])
        self.finished = stop == self.end
        self.at = stop if self.finished else stop + 1

    cdef inline void describe(self, int32_t* line, const int64_t* cells, Py_ssize_t count) noexcept:
        cdef int64_t empty = self.short_keys[<int>EMPTY]
        cdef Py_ssize_t leading = 0, trailing = 0
        while empty and leading < count and cells[leading] == empty:
            leading += 1
        while empty and trailing < count and cells[count - 1 - trailing] == empty:
            trailing += 1
        line[<int>OFFSET], line[<int>COUNT] = self.offset, count
        line[<int>LEADING], line[<int>TRAILING] = leading, trailing

    cdef Py_ssize_t read_characters(
        self, const uint8_t* at, const uint8_t* stop, int64_t* cells
    ) except -1:
        cdef Py_ssize_t count = 0
        cdef const uint8_t* after
        while at < stop:
            after = at + 1
            while after < stop and continues_a_character(after[0]):
                after += 1
            if is_digit(at[0]):
                cells[count] = at[0] - ord("0")
            else:
                cells[count] = self.key_of(at, at if self.kinds[at[0]] & PADDING else after)
            count += 1
            at = after
        return count

    cdef Py_ssize_t read_cells(
        self, const uint8_t* at, const uint8_t* stop, int64_t* cells
    ) except -1:
        cdef Py_ssize_t count = 0
        cdef const uint8_t* kinds = self.kinds
        cdef const uint8_t* start
        cdef uint64_t number
        cdef bint merge = self.merge
        while True:  # the line ends in a newline or a NUL, which is neither padding nor a digit
            while kinds[at[0]] & PADDING:
                at += 1
            if at == stop and (merge or count == 0):
                return count
            start, number = at, 0
            while is_digit(at[0]):
                number = 10 * number + (at[0] - ord("0"))
                at += 1
            if 0 < at - start <= MAX_DIGITS and (at == stop or kinds[at[0]] & SEPARATOR):
                cells[count] = number
            else:
                at = self.read_other_cell(start, stop, &cells[count])
            count += 1
            if at == stop:
                return count
            at += 1

    cdef const uint8_t* read_other_cell(
        self, const uint8_t* start, const uint8_t* stop, int64_t* cell
    ) except NULL:
        """Read a cell that is not plain digits, and return the separator or line's end after it."""
        cdef const uint8_t* after = start
        cdef const uint8_t* last = NULL
        if start < stop and start[0] in b"'\"":
            last = <const uint8_t*>memchr(start + 1, start[0], stop - start - 1)
        if last:
            after = last + 1
            while self.kinds[after[0]] == PADDING:
                after += 1
        if last and (after == stop or self.kinds[after[0]] & SEPARATOR):
            start += 1
        else:
            after = start
            while after < stop and not self.kinds[after[0]] & SEPARATOR:
                after += 1
            last = after
        while start < last and start[0] in b" \t":
            start += 1
        while start < last and (last - 1)[0] in b" \t":
            last -= 1
        cell[0] = whole_number(start, last)
        if cell[0] == NOT_A_NUMBER:
            cell[0] = self.key_of(start, last)
        return after

    cdef inline int64_t key_of(self, const uint8_t* start, const uint8_t* stop) except 0:
        cdef int short_index = EMPTY if start == stop else start[0] if stop - start == 1 else -1
        if short_index >= 0 and self.short_keys[short_index]:
            return self.short_keys[short_index]
        spelling = start[:stop - start]
        cdef int64_t key = self.keys.setdefault(spelling, -1 - len(self.spellings))
        if key == -1 - len(self.spellings):
            self.spellings.append(spelling.decode())
        if short_index >= 0:
            self.short_keys[short_index] = key
        return key
