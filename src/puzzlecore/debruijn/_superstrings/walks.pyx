"""The parts of finding a superstring that go from one item to the next, as NumPy cannot."""

from libc.stdint cimport int32_t, int64_t, uint8_t, uint16_t
from libc.string cimport memcpy

from puzzlecore._native.simd cimport prefetch
from puzzlecore._native.union_find cimport find, unite

import numpy as np


ctypedef fused symbol_t:
    uint8_t
    uint16_t


cdef enum:
    NONE = -1
    WALKERS = 32  # paths followed side by side, so that their waits for memory overlap
    CUT_EVERY = 256  # words, which makes even one long path into enough pieces for the walkers


def sole_successors(const int32_t[::1] start_nodes, int32_t[::1] end_nodes):
    """Turn each of `end_nodes` into the word that must follow, or -1 where there is a choice.

    A node is named by the first word that starts at it. Returns whether each word is a successor.
    """
    cdef Py_ssize_t word, count = start_nodes.shape[0]
    result = np.zeros(count, np.uint8)
    cdef uint8_t[::1] arrivals = result  # counted up to 2, which stands for any fork
    cdef int32_t node
    with nogil:
        for word in range(count):
            if start_nodes[word] != word:
                arrivals[start_nodes[word]] = 2
            node = end_nodes[word]
            if node != NONE:
                arrivals[node] = min(2, arrivals[node] + 1)
        for word in range(count):
            if word % CUT_EVERY == 0:
                arrivals[word] = 0
        for word in range(count):
            if end_nodes[word] != NONE and arrivals[end_nodes[word]] != 1:
                end_nodes[word] = NONE
    return result == 1


def follow_paths(
    int32_t[:, ::1] words, const int32_t[::1] firsts, int32_t[::1] lasts, int32_t base
):
    """Follow each path from its first word, and note its last. Paths are numbered from `base`.

    A word's row holds its successor and -1, and becomes its place in its path and that path.
    """
    cdef int32_t at[WALKERS]
    cdef int32_t path[WALKERS]
    cdef int32_t place[WALKERS]
    cdef int32_t word, successor, started = 0
    cdef int i, walking = 0
    with nogil:
        while walking or started < firsts.shape[0]:
            while walking < WALKERS and started < firsts.shape[0]:
                at[walking], path[walking], place[walking] = firsts[started], started, 0
                walking += 1
                started += 1
            for i in range(walking - 1, -1, -1):
                word = at[i]
                successor = words[word, 0]
                words[word, 0], words[word, 1] = place[i], base + path[i]
                if successor == NONE:
                    lasts[path[i]] = word
                    walking -= 1
                    at[i], path[i], place[i] = at[walking], path[walking], place[walking]
                else:
                    prefetch(&words[successor, 0])
                    at[i] = successor
                    place[i] += 1


def open_cycles(int32_t[:, ::1] words):
    """Cut each cycle of words that `follow_paths` has not reached. Return their first words."""
    cdef uint8_t[::1] seen = np.zeros(words.shape[0], np.uint8)
    cdef int32_t first, word
    firsts = []
    for first in range(words.shape[0]):
        if words[first, 1] == NONE and not seen[first]:
            firsts.append(first)
            word = first
            while words[word, 0] != first:
                word = words[word, 0]
                seen[word] = True
            words[word, 0] = NONE
    return np.array(firsts, np.int32)


def drop_and_append(const int32_t[::1] values, const int32_t[::1] places, const int32_t[::1] more):
    """Return `values` without those at the ascending `places`, and then `more`."""
    cdef Py_ssize_t i, start = 0, stop, count = places.shape[0]
    result = np.empty(values.shape[0] - count + more.shape[0], np.int32)
    cdef int32_t[::1] out = result
    with nogil:
        for i in range(count + 1):
            stop = places[i] if i < count else values.shape[0]
            memcpy(&out[start - i], &values[start], (stop - start) * sizeof(int32_t))
            start = stop + 1
        memcpy(&out[values.shape[0] - count], &more[0], more.shape[0] * sizeof(int32_t))
    return result


cdef class Components:
    """Which paths are connected so far (union-find), and how many loose ends each group has."""

    cdef int32_t[::1] parents, loose_ends  # the second, only of roots
    cdef readonly Py_ssize_t count

    def __cinit__(self, count):
        self.count = count
        self.parents, self.loose_ends = np.arange(count, dtype=np.int32), np.ones(count, np.int32)

    def join(self, const int32_t[::1] these, const int32_t[::1] those):
        cdef Py_ssize_t i
        cdef int32_t* parents = &self.parents[0]
        cdef int32_t one, other
        with nogil:
            for i in range(these.shape[0]):
                one, other = find(parents, these[i]), find(parents, those[i])
                if one != other:
                    unite(parents, one, other)
                    self.loose_ends[min(one, other)] += self.loose_ends[max(one, other)]
                    self.count -= 1

    def tie(self, const int32_t[::1] paths, const int64_t[::1] ends):
        """Take so many loose ends from the group of each path.

        Returns the places at which a group lost its last. Such a group is given one again.
        """
        cdef Py_ssize_t i
        cdef int32_t root
        closed = []
        for i in range(paths.shape[0]):
            root = find(&self.parents[0], paths[i])
            self.loose_ends[root] -= ends[i]
            if self.loose_ends[root] == 0:
                self.loose_ends[root] = 1
                closed.append(i)
        return np.array(closed, np.intp)


def euler_tour(const int32_t[::1] tails, const int32_t[::1] heads, int32_t nodes, int32_t start):
    """Return the arcs of a connected, balanced graph in the order of a tour (Hierholzer).

    The walk so far grows from the front of the result, and finished arcs move to its back.
    """
    cdef Py_ssize_t walked = 0, finished = tails.shape[0]
    # An exit is an arc and its head. With both at the node, a step waits for memory only once.
    cdef int32_t[:, ::1] unused = np.full((nodes, 2), NONE, np.int32)  # each node's next exit
    cdef int32_t[:, ::1] later = np.empty((finished, 2), np.int32)  # the exit after each arc
    result = np.empty(finished, np.int32)
    cdef int32_t[::1] tour = result
    cdef int32_t arc, head, node = start
    with nogil:
        for arc in range(finished - 1, -1, -1):
            later[arc, 0], later[arc, 1] = unused[tails[arc], 0], unused[tails[arc], 1]
            unused[tails[arc], 0], unused[tails[arc], 1] = arc, heads[arc]
        while walked or unused[node, 0] != NONE:
            arc, head = unused[node, 0], unused[node, 1]
            if arc == NONE:
                walked -= 1
                finished -= 1
                tour[finished] = tour[walked]
                node = tails[tour[finished]]
            else:
                unused[node, 0], unused[node, 1] = later[arc, 0], later[arc, 1]
                node = head
                tour[walked] = arc
                walked += 1
    if finished:
        raise AssertionError("the graph of the words was left unconnected")
    return result


def spell(
    const symbol_t[:, ::1] rows,
    const int32_t[::1] words,
    const int32_t[:, ::1] places,
    const int64_t[:, ::1] paths,
    symbol_t[::1] out,
):
    """Write what each word adds to the text, and return where each word ends.

    `places` is from `follow_paths`. A row of `paths` says where its first word ends, and how
    many symbols that adds. Each later word adds one.
    """
    result = np.empty(words.shape[0], np.int64)
    cdef int64_t[::1] ends = result
    cdef Py_ssize_t i, added, n = rows.shape[1]
    cdef int32_t place, path
    with nogil:
        for i in range(words.shape[0]):
            place, path = places[i, 0], places[i, 1]
            ends[i] = paths[path, 0] + place
            if place:
                out[ends[i] - 1] = rows[words[i], n - 1]
            else:
                added = paths[path, 1]
                memcpy(&out[ends[i] - added], &rows[words[i], n - added], added * sizeof(symbol_t))
    return result
