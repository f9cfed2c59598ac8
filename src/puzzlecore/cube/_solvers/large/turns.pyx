"""Turns of single layers, packed as turns.pxd says: make them, take them apart and merge them."""

from libc.stdint cimport uint32_t

import numpy as np


def packed(axis, layer, quarters):
    """Pack integers, or arrays of them."""
    return layer << 4 | axis << 2 | quarters & 3


def unpacked(turns):
    """Return the axes, the layers and the quarters of packed turns."""
    return turns >> 2 & 3, turns >> 4, turns & 3


def inverted(turns):
    """Return the turns that undo some turns, or each row of them."""
    axis, layer, quarters = unpacked(turns[..., ::-1])
    return packed(axis, layer, 4 - quarters)


def merge(uint32_t[::1] turns, Py_ssize_t n):
    """Merge the turns of each layer within each same-axis block, in place. Return how many stay.

    When a block cancels out, its neighbours meet and are merged too. A solution can have
    millions of turns of thousands of layers: too many for `simplified`, or for a `Block`.
    """
    # Where each layer last was among the kept turns. A place is checked before it is believed.
    cdef Py_ssize_t[::1] places = np.zeros(n, np.intp)
    cdef Py_ssize_t i, place, kept = 0, block = 0
    cdef uint32_t turn
    cdef int axis, layer
    with nogil:
        for i in range(turns.shape[0]):
            turn = turns[i]
            axis, layer = axis_of(turn), layer_of(turn)
            if kept and axis_of(turns[kept - 1]) != axis:
                block = kept
            elif block == kept:  # the last block has cancelled out: reopen the one before
                while block and axis_of(turns[block - 1]) == axis:
                    block -= 1
                    places[layer_of(turns[block])] = block

            place = places[layer]
            if block <= place < kept and layer_of(turns[place]) == layer:
                turn = turn_of(axis, layer, quarters_of(turn) + quarters_of(turns[place]))
                kept -= 1
                turns[place] = turns[kept]
                places[layer_of(turns[place])] = place
            if quarters_of(turn):
                turns[kept], places[layer] = turn, kept
                kept += 1
    return kept
