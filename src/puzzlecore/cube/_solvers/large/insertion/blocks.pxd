# Part of a solution as one target sees it: same-axis blocks, in the layers of its miniature.
#
# Turns of the other layers are *foreign*. They do not move the target, but nothing cancels across
# them. Their order never changes, so a block only has to know how many of them it holds.
#
# A block is one word, so that cancelling is an addition: the search does it for each alg it scores.

from libc.stdint cimport int8_t, int32_t, uint8_t, uint16_t, uint32_t

from puzzlecore._native.simd cimport lowest_bit
from puzzlecore.cube._solvers.large.turns cimport axis_of, layer_of, quarters_of, turn_of


cdef enum:
    MAX_LAYERS = 6  # of a miniature: two faces, and two slices at each of two depths
    FOREIGN = -1  # as a layer of a miniature
    NO_AXIS = 3  # of a run of blocks that are all foreign, which is kept as one
    LOW_BITS = 0x555  # of the two that each layer has in `Block.amounts`
    HIGH_BITS = 0xAAA


cdef struct Block:
    uint16_t amounts  # the quarter turns of each layer
    uint16_t axis
    uint32_t foreign  # turns


cdef inline Block block_of(uint32_t turn) noexcept nogil:
    return Block(quarters_of(turn) << 2 * layer_of(turn), axis_of(turn), 0)


cdef inline int amount_of(Block block, int layer) noexcept nogil:
    return block.amounts >> 2 * layer & 3


cdef inline uint32_t take_turn(Block* block) noexcept nogil:
    """Remove one of the target's own turns from a block that has some, and return it."""
    cdef int layer = lowest_bit(block.amounts) >> 1, quarters = amount_of(block[0], layer)
    block.amounts ^= quarters << 2 * layer
    return turn_of(block.axis, layer, quarters)


cdef inline int added(int some, int others) noexcept nogil:
    """Add amounts layer by layer, modulo 4."""
    return ((some & LOW_BITS) + (others & LOW_BITS)) ^ ((some ^ others) & HIGH_BITS)


cdef inline int turns_in(int amounts) noexcept nogil:
    """Count the layers that turn."""
    cdef int turning = (amounts | amounts >> 1) & LOW_BITS
    turning = (turning + (turning >> 2)) & 0x333
    return (turning + (turning >> 4) + (turning >> 8)) & 15


cdef inline Py_ssize_t append(Block* blocks, Py_ssize_t count, Block block) noexcept nogil:
    """Add a block to a list of `count`, merging it with the last. Return the new count."""
    if count and blocks[count - 1].axis == block.axis:
        count -= 1
        block.amounts = added(block.amounts, blocks[count].amounts)
        block.foreign += blocks[count].foreign
    blocks[count] = block
    return count + (block.amounts != 0 or block.foreign != 0)


cdef inline int moves_added(
    const Block* blocks, Py_ssize_t count, int point, const uint8_t* alg, int length
) noexcept nogil:
    """Count how much longer the blocks get with an alg before number `point`, writing nothing."""
    cdef int left = length
    cdef int saved = moves_saved(blocks + point - 1, point, alg, &left, 1)
    saved += moves_saved(blocks + point, count - point, alg + length - 1, &left, -1)
    return length - saved


cdef inline int moves_saved(
    const Block* block, Py_ssize_t blocks, const uint8_t* turn, int* turns, int step
) noexcept nogil:
    """Count the moves saved where one end of an alg meets the solution.

    From the insertion point, the alg's turns are read `step` apart and the blocks the other way.
    ``turns[0]`` is lessened by the turns that merge.
    """
    cdef int amounts, saved = 0
    while blocks and turns[0] and axis_of(turn[0]) == block.axis:
        amounts = block.amounts
        while turns[0] and axis_of(turn[0]) == block.axis:
            amounts = added(amounts, block_of(turn[0]).amounts)
            turn += step
            turns[0] -= 1
            saved += 1
        saved += turns_in(block.amounts) - turns_in(amounts)
        if amounts or block.foreign:
            break
        block -= step
        blocks -= 1
    return saved


cdef inline Py_ssize_t window_start(
    const uint32_t[::1] turns, const int8_t[::1] small_layers, Py_ssize_t window
) noexcept nogil:
    """Find where the last `window` turns begin, not counting foreign ones."""
    cdef Py_ssize_t start = turns.shape[0]
    while start and window:
        start -= 1
        window -= small_layers[layer_of(turns[start])] != FOREIGN
    return start


cdef inline Py_ssize_t project(
    const uint32_t[::1] turns, const int8_t[::1] small_layers, Block* blocks
) noexcept nogil:
    """Write turns as the target sees them, and return the number of blocks.

    `small_layers` has the miniature's layer for each real one, or FOREIGN.
    """
    cdef Py_ssize_t i = 0, count = 0
    cdef Block block
    cdef int layer
    while i < turns.shape[0]:
        block = Block(0, axis_of(turns[i]), 0)
        while i < turns.shape[0] and axis_of(turns[i]) == block.axis:
            layer = small_layers[layer_of(turns[i])]
            if layer == FOREIGN:
                block.foreign += 1
            else:
                block.amounts = added(block.amounts, quarters_of(turns[i]) << 2 * layer)
            i += 1
        if not block.amounts:
            block.axis = NO_AXIS
        count = append(blocks, count, block)
    return count


cdef inline Py_ssize_t restore(
    const Block* blocks,
    Py_ssize_t block_count,
    const uint32_t[::1] old,
    const int8_t[::1] small_layers,
    const int32_t[::1] layers,
    uint32_t[::1] out,
) noexcept nogil:
    """Undo `project`, taking the foreign turns from `old`. Return the number of turns."""
    cdef Py_ssize_t i, taken = 0, count = 0
    cdef Block block
    cdef int layer
    for i in range(block_count):
        block = blocks[i]
        while block.foreign:
            if small_layers[layer_of(old[taken])] == FOREIGN:
                out[count] = old[taken]
                count += 1
                block.foreign -= 1
            taken += 1
        for layer in range(layers.shape[0]):
            if amount_of(block, layer):
                out[count] = turn_of(block.axis, layers[layer], amount_of(block, layer))
                count += 1
    return count
