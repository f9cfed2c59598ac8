/* The sizes of a sink. sink.pxd explains how it works. */
#ifndef PUZZLECORE_SINK_H
#define PUZZLECORE_SINK_H

#include "_native/simd.h"

enum {
    /* What a kernel may write between two calls of `advance`. */
    SINK_ROOM = 2048,
    /* The stage is drained once it holds this much: little, so that filling it again overlaps
     * with the trip of its last contents to memory. */
    SINK_STAGE = 1024,
    /* The stage lies within one page, because among streaming stores, an ordinary store that
     * straddles two pages costs three times as much. */
    PAGE = 4096,
};

STATIC_ASSERT(SINK_STAGE + SINK_ROOM <= PAGE); /* a write that starts just below the limit fits */
STATIC_ASSERT((int)CACHE_LINE <= (int)SINK_STAGE); /* the tail left by a drain is below the limit */

#endif
