"""A new str or bytes that a kernel fills in place, so that a long sequence need not be copied."""

from cpython.buffer cimport PyBuffer_FillInfo
from cpython.bytes cimport PyBytes_AS_STRING, PyBytes_FromStringAndSize
from cpython.unicode cimport PyUnicode_FromKindAndData

from puzzlecore._native.pages cimport prefer_huge_pages


cdef extern from "Python.h":
    str PyUnicode_New(Py_ssize_t length, unsigned int highest)
    void* PyUnicode_DATA(str text)
    int PyUnicode_KIND(str text)
    unsigned int PyUnicode_READ(int kind, const void* data, Py_ssize_t index)


cdef class BlankText:
    """A writable buffer of `length` characters, of `width` bytes each.

    `highest` is the highest code point that may be written, or None to make bytes.
    """

    cdef readonly int width
    cdef object text
    cdef void* characters

    def __init__(self, Py_ssize_t length, highest):
        if highest is None:
            self.text = PyBytes_FromStringAndSize(NULL, length)
            self.characters, self.width = PyBytes_AS_STRING(self.text), 1
        else:
            self.text = PyUnicode_New(length, highest)
            self.characters, self.width = PyUnicode_DATA(self.text), PyUnicode_KIND(self.text)
        prefer_huge_pages(self.characters, length * self.width)

    def __getbuffer__(self, Py_buffer* view, int flags):
        PyBuffer_FillInfo(view, self, self.characters, len(self.text) * self.width, False, flags)

    def is_too_wide(self):
        """Whether the written text lacks its alphabet's widest letters, so that it must be copied.

        Python compares strings only if each is stored in the narrowest form that can hold it:
        ASCII, Latin-1, 16 bits or 32.
        """
        if isinstance(self.text, bytes) or self.text.isascii():
            return False
        cdef unsigned int narrower = {1: 0x7F, 2: 0xFF, 4: 0xFFFF}[self.width]
        cdef Py_ssize_t i
        for i in range(len(self.text)):
            if PyUnicode_READ(self.width, self.characters, i) > narrower:
                return False
        return True

    def finished(self):
        """Return the text, once every character is written."""
        if self.is_too_wide():
            return PyUnicode_FromKindAndData(self.width, self.characters, len(self.text))
        return self.text
