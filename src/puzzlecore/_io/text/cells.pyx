"""Cut UTF-8 text into lines of cells. What the lines are for is for Python to say.

A whole number from 0 up, however it is spelt, becomes its value. Any other cell becomes
``-1 - i``, where i numbers the distinct spellings.
"""

from libc.stdint cimport int32_t, int64_t, uint8_t, uint64_t
from cpython.unicode cimport PyUnicode_DecodeUTF8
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
    """Reads `text` a batch of cells at a time.

    Cells lie between single `separators`, and may be empty. Separators that are also `padding`
    merge into one, as spaces do. Without any separators, each character is a cell. `quotes` says
    whether a cell may be in quotes, and `numbers` whether a number becomes its value.
    """

    cdef readonly dict keys  # of the spellings
    cdef readonly bint finished
    cdef object text  # keeps the bytes alive
    cdef const uint8_t* at
    cdef const uint8_t* end_of_line
    cdef const uint8_t* end
    cdef Py_ssize_t line
    cdef bint merge, by_character, quotes, numbers
    cdef uint8_t kinds[256]
    cdef int64_t short_keys[EMPTY + 1]  # of spellings of one byte or none; 0 until first seen

    def __cinit__(self, str text, bytes separators, bytes padding, bint quotes, bint numbers):
        cdef Py_ssize_t size
        self.at = <const uint8_t*>PyUnicode_AsUTF8AndSize(text, &size)
        self.text, self.end, self.keys = text, self.at + size, {}
        self.by_character, self.quotes, self.numbers = not separators, quotes, numbers
        self.merge = set(separators) <= set(padding)
        memset(self.kinds, 0, sizeof(self.kinds))
        for byte in padding:
            self.kinds[byte] = PADDING
        for byte in separators:
            self.kinds[byte] |= SEPARATOR
        self.find_end_of_line()

    def read(self, int64_t[::1] cells, int32_t[::1] counts, int32_t[::1] extents):
        """Fill `cells` as far as the text goes, and return how many it gave.

        Each line's cells are added up in `counts`, and in `extents` less the empty ones at its end.
        """
        cdef Py_ssize_t count, trailing, filled = 0, room = cells.shape[0]
        cdef int64_t empty
        while filled < room and not self.finished:
            if self.by_character:
                count = self.read_characters(&cells[filled], room - filled)
            else:
                count = self.read_cells(&cells[filled], room - filled, counts[self.line] > 0)
            counts[self.line] += count
            filled += count
            empty = self.short_keys[<int>EMPTY]
            for trailing in range(count):
                if not empty or cells[filled - 1 - trailing] != empty:
                    extents[self.line] = counts[self.line] - trailing
                    break
            if self.at > self.end_of_line:
                self.line += 1
                self.finished = self.at > self.end
                if not self.finished:
                    self.find_end_of_line()
        return filled

    cdef inline void find_end_of_line(self) noexcept:
        cdef const uint8_t* newline = <const uint8_t*>memchr(self.at, ord("\n"), self.end - self.at)
        self.end_of_line = newline if newline else self.end

    # These two stop when they are out of `room`, or else one byte past the end of the line.

    cdef Py_ssize_t read_characters(self, int64_t* cells, Py_ssize_t room) except -1:
        cdef Py_ssize_t count = 0
        cdef const uint8_t* at = self.at
        cdef const uint8_t* after
        while count < room and at < self.end_of_line:
            after = at + 1
            while continues_a_character(after[0]):
                after += 1
            if self.numbers and is_digit(at[0]):
                cells[count] = at[0] - ord("0")
            else:
                cells[count] = self.key_of(at, at if self.kinds[at[0]] & PADDING else after)
            count += 1
            at = after
        self.at = at + (at == self.end_of_line)
        return count

    cdef Py_ssize_t read_cells(self, int64_t* cells, Py_ssize_t room, bint resumed) except -1:
        cdef Py_ssize_t count = 0
        cdef const uint8_t* kinds = self.kinds
        cdef const uint8_t* at = self.at
        cdef const uint8_t* stop = self.end_of_line
        cdef const uint8_t* start
        cdef uint64_t number
        cdef Py_ssize_t most_digits = MAX_DIGITS if self.numbers else 0
        while count < room and at <= stop:
            while kinds[at[0]] & PADDING:  # a line ends in a newline or a NUL, which stop this
                at += 1
            if at < stop or not (self.merge or (count == 0 and not resumed)):
                start, number = at, 0
                while is_digit(at[0]):
                    number = 10 * number + (at[0] - ord("0"))
                    at += 1
                if 0 < at - start <= most_digits and (at == stop or kinds[at[0]] & SEPARATOR):
                    cells[count] = number
                else:
                    at = self.read_other_cell(start, stop, &cells[count])
                count += 1
            at += 1
        self.at = at
        return count

    cdef const uint8_t* read_other_cell(
        self, const uint8_t* start, const uint8_t* stop, int64_t* cell
    ) except NULL:
        """Read a cell that is not plain digits, and return the separator or line's end after it."""
        cdef const uint8_t* after = start
        cdef const uint8_t* last = NULL
        if self.quotes and start < stop and start[0] in b"'\"":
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
        cell[0] = whole_number(start, last) if self.numbers else NOT_A_NUMBER
        if cell[0] == NOT_A_NUMBER:
            cell[0] = self.key_of(start, last)
        return after

    cdef inline int64_t key_of(self, const uint8_t* start, const uint8_t* stop) except 0:
        cdef int short_index = EMPTY if start == stop else start[0] if stop - start == 1 else -1
        if short_index >= 0 and self.short_keys[short_index]:
            return self.short_keys[short_index]
        spelling = PyUnicode_DecodeUTF8(<const char*>start, stop - start, NULL)
        cdef int64_t key = self.keys.setdefault(spelling, -1 - len(self.keys))
        if short_index >= 0:
            self.short_keys[short_index] = key
        return key
