"""Draw an Euler tour of a de Bruijn graph uniformly at random.

A tour from a root is the same thing as an order of the *exits* (out-edges) at each vertex, in which
the last exits form an arborescence: a tree that leads to the root (the BEST theorem). So a `Tour`
draws that tree by Wilson's algorithm, shuffles the other exits, and then leaves each vertex by its
next unused one.

A vertex is a *history*, the latest exits read as a number, and a *phase*. Ordinarily an exit is a
symbol, and there is one phase. Where no symbol may follow itself, the phase is the latest symbol,
and an exit says how many symbols to pass over from there to the next.
"""

from cpython.exc cimport PyErr_CheckSignals
from libc.stdint cimport uint8_t, uint16_t, uint32_t, uint64_t

from puzzlecore._native.simd cimport CACHE_LINE, prefetch
from puzzlecore.debruijn._random.rng cimport Rng, below, draw


ctypedef fused symbol_t:
    uint8_t
    uint16_t

# A vertex's last exit, and whether the vertex is in the tree yet: see `branch_by`.
ctypedef fused branch_t:
    uint8_t
    uint32_t

# All of a vertex's exits, the next in the lowest bits.
ctypedef fused queue_t:
    uint8_t
    uint16_t
    uint32_t
    uint64_t


cdef enum:
    # A history times at most 2^16 is divided by multiplying with a reciprocal of this many bits.
    # The product fits in 64, and the quotient is at most 1 too small for any graph in memory.
    RECIPROCAL_BITS = 47
    STEPS_PER_SIGNAL_CHECK = 1 << 20
    WARM_UP_DRAWS = 12  # after which every bit of the seed has reached every bit of the state
    MOST_QUEUED = 64  # exits, of one bit each
    IN_TREE = 1  # the lowest bit of a branch


cdef struct Graph:
    uint64_t histories, reciprocal
    uint32_t phases, choices  # `choices` is the number of different exits
    uint32_t degree  # and this counts their copies too


cdef struct Vertex:
    uint64_t history
    uint32_t phase


cdef inline uint32_t branch_by(uint32_t exit) noexcept nogil:
    return exit << 1


cdef inline uint32_t last_exit(uint32_t branch) noexcept nogil:
    return branch >> 1


cdef inline bint is_in_tree(uint32_t branch) noexcept nogil:
    return branch & IN_TREE


cdef inline uint64_t number_of(Graph graph, Vertex vertex) noexcept nogil:
    if graph.phases == 1:  # which takes a multiplication out of the wait between two steps
        return vertex.history
    return vertex.history * graph.phases + vertex.phase


cdef inline uint64_t shifted(Graph graph, uint64_t history, uint64_t factor) noexcept nogil:
    """history * factor modulo the number of histories, without the wait for a division."""
    history *= factor
    if graph.histories & (graph.histories - 1) == 0:
        return history & (graph.histories - 1)
    history -= (history * graph.reciprocal >> RECIPROCAL_BITS) * graph.histories
    return history - graph.histories if history >= graph.histories else history


cdef inline Vertex follow(Graph graph, Vertex vertex, uint32_t exit) noexcept nogil:
    if graph.histories > 1:
        vertex.history = shifted(graph, vertex.history, graph.choices) + exit
    if graph.phases > 1:
        vertex.phase += exit + 1
        vertex.phase -= graph.phases if vertex.phase >= graph.phases else 0
    return vertex


cdef inline int add_loop_erased_walk(
    Graph graph, Rng* rng, branch_t* branches, Vertex start, uint64_t* steps
) except -1 nogil:
    """Walk at random to the tree, and add the path less its loops."""
    cdef Vertex vertex = start
    cdef uint32_t exit
    while not is_in_tree(branches[number_of(graph, vertex)]):
        exit = below(rng, graph.choices)
        branches[number_of(graph, vertex)] = branch_by(exit)  # which erases any loop through here
        vertex = follow(graph, vertex, exit)
        steps[0] += 1
        if steps[0] % STEPS_PER_SIGNAL_CHECK == 0:  # the first walks cross much of the graph
            with gil:
                PyErr_CheckSignals()
    vertex = start
    while not is_in_tree(branches[number_of(graph, vertex)]):
        exit = last_exit(branches[number_of(graph, vertex)])
        branches[number_of(graph, vertex)] |= IN_TREE
        vertex = follow(graph, vertex, exit)
    return 0


cdef inline int shuffle_exits(
    Graph graph, Rng* rng, symbol_t* exits, uint32_t last
) except -1 nogil:
    """List a vertex's exits in a random order that ends in `last`."""
    cdef uint32_t i, other, exit = last
    for i in range(graph.degree - 1):  # counting on from `last` leaves one copy of it over
        exit = exit + 1 if exit + 1 < graph.choices else 0
        other = below(rng, i + 1) if i else 0
        exits[i] = exit
        exits[i], exits[other] = exits[other], exits[i]
        if (i + 1) % STEPS_PER_SIGNAL_CHECK == 0:  # with many repeats, one vertex takes seconds
            with gil:
                PyErr_CheckSignals()
    exits[graph.degree - 1] = last
    return 0


cdef class Tour:
    """Call `grow_tree` on all histories, then one pair of `shuffle_*` and `walk_*`.

    `root` is a history, a phase and the last exit from there, each uniformly random.
    """

    cdef Graph graph
    cdef Rng rng
    cdef Vertex here
    cdef uint32_t root_exit

    def __cinit__(self, histories, phases, choices, repeats, root, seed):
        reciprocal = (<uint64_t>1 << RECIPROCAL_BITS) // histories
        self.graph = Graph(histories, reciprocal, phases, choices, choices * repeats)
        self.here.history, self.here.phase, self.root_exit = root
        self.rng = Rng(seed[0], seed[1], seed[2], 1)
        for _ in range(WARM_UP_DRAWS):
            draw(&self.rng)

    def grow_tree(self, branch_t[::1] branches, uint64_t start, uint64_t stop):
        """Connect the vertices of these histories to the root. `branches` begins as zeros."""
        cdef Graph graph = self.graph
        cdef Rng rng = self.rng
        cdef Vertex vertex
        cdef uint64_t history, steps = 0
        cdef uint32_t phase
        branches[number_of(graph, self.here)] = branch_by(self.root_exit) | IN_TREE
        with nogil:
            for history in range(start, stop):
                for phase in range(graph.phases):
                    vertex.history, vertex.phase = history, phase
                    add_loop_erased_walk(graph, &rng, &branches[0], vertex, &steps)
        self.rng = rng

    def shuffle_queues(self, const uint8_t[::1] branches, queue_t[::1] queues, int bits):
        """Order the exits of some vertices, and pack them `bits` apart."""
        cdef Graph graph = self.graph
        cdef Rng rng = self.rng
        cdef uint16_t exits[MOST_QUEUED]
        cdef uint64_t queue
        cdef Py_ssize_t vertex
        cdef uint32_t i
        with nogil:
            for vertex in range(queues.shape[0]):
                shuffle_exits(graph, &rng, &exits[0], last_exit(branches[vertex]))
                queue = 0
                for i in range(graph.degree):
                    queue |= <uint64_t>exits[i] << (i * bits)
                queues[vertex] = <queue_t>queue
        self.rng = rng

    def shuffle_rows(self, const branch_t[::1] branches, symbol_t[:, ::1] rows):
        """Order the exits of some vertices, each in a row."""
        cdef Rng rng = self.rng
        cdef Py_ssize_t vertex
        with nogil:
            for vertex in range(rows.shape[0]):
                shuffle_exits(self.graph, &rng, &rows[vertex, 0], last_exit(branches[vertex]))
        self.rng = rng

    def walk_queues(self, queue_t[::1] queues, int bits, uint8_t[::1] out):
        """Go on with the tour until `out` is full of its symbols.

        Each step must wait for its queue. But the vertices that lie j steps ahead, whichever way
        the tour goes, are neighbours in memory, so they are fetched while the steps are taken.
        """
        cdef Graph graph = self.graph
        cdef Vertex vertex = self.here
        cdef queue_t* first = &queues[0]
        cdef queue_t* queue
        cdef uint8_t* symbols = &out[0]
        cdef const char* ahead
        cdef uint32_t exit, mask = (1 << bits) - 1
        cdef size_t history_bytes = graph.phases * sizeof(queue_t)
        cdef uint64_t reach = 1  # the histories that may lie ahead, as many as fill two lines
        cdef Py_ssize_t i
        while graph.choices > 1 and reach * graph.choices * history_bytes <= 2 * CACHE_LINE:
            reach *= graph.choices
        with nogil:
            for i in range(out.shape[0]):
                ahead = <char*>first + shifted(graph, vertex.history, reach) * history_bytes
                prefetch(ahead)
                prefetch(ahead + reach * history_bytes - 1)
                queue = first + number_of(graph, vertex)
                exit = queue[0] & mask
                queue[0] >>= bits
                vertex = follow(graph, vertex, exit)
                symbols[i] = vertex.phase if graph.phases > 1 else exit
        self.here = vertex

    def walk_rows(
        self,
        const symbol_t[:, ::1] rows,
        symbol_t[::1] nexts,
        uint32_t[::1] used,
        symbol_t[::1] out,
    ):
        """Do as `walk_queues`. `used` counts the exits taken from each vertex.

        `nexts` has a copy of each row's next exit. A step waits only for that, which is small
        enough to be in cache, and the row is read for the next visit while the tour goes on.
        """
        cdef Graph graph = self.graph
        cdef Vertex vertex = self.here
        cdef uint64_t number
        cdef uint32_t exit
        cdef Py_ssize_t i
        with nogil:
            for i in range(out.shape[0]):
                number = number_of(graph, vertex)
                exit = nexts[number]
                used[number] += 1
                nexts[number] = rows[number, min(used[number], graph.degree - 1)]
                vertex = follow(graph, vertex, exit)
                out[i] = vertex.phase if graph.phases > 1 else exit
        self.here = vertex
