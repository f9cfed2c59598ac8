/* What a competent programmer would write first, compiled at -O3: the yardsticks of the suite. */
#include <stddef.h>
#include <stdint.h>

static uint32_t tile_square(uint32_t *board, size_t width, size_t top, size_t left, size_t side,
                            size_t hole_row, size_t hole_col, uint32_t last_id)
{
    const uint32_t id = ++last_id;
    const size_t half = side / 2;
    for (int quadrant = 0; quadrant < 4; quadrant++) {
        const size_t down = quadrant / 2, across = quadrant % 2;
        const size_t row = top + down * half, col = left + across * half;
        size_t gap_row = hole_row, gap_col = hole_col;
        if (hole_row - row >= half || hole_col - col >= half) {
            gap_row = top + half - 1 + down;
            gap_col = left + half - 1 + across;
            board[gap_row * width + gap_col] = id;
        }
        if (half > 1)
            last_id = tile_square(board, width, row, col, half, gap_row, gap_col, last_id);
    }
    return last_id;
}

/* The textbook recursion. */
void tile(uint32_t *board, size_t side, size_t hole_row, size_t hole_col)
{
    board[hole_row * side + hole_col] = 0;
    tile_square(board, side, 0, 0, side, hole_row, hole_col, 0);
}

void gather(const uint8_t *states, const uint32_t *tables, const int64_t *moves, uint8_t *out,
            size_t count, size_t size)
{
    for (size_t s = 0; s < count; s++) {
        const uint32_t *table = tables + moves[s] * size;
        for (size_t i = 0; i < size; i++)
            out[s * size + i] = states[s * size + table[i]];
    }
}

static inline void cycle(uint8_t *a, uint8_t *b, uint8_t *c, uint8_t *d)
{
    const uint8_t last = *d;
    *d = *c, *c = *b, *b = *a, *a = last;
}

/* Clockwise quarter turns of inner slices, each a loop over four strips. */
void turn_slices(uint8_t *stickers, size_t n, const int64_t *axes, const int64_t *layers,
                 size_t count)
{
    uint8_t *up = stickers, *right = up + n * n, *front = right + n * n;
    uint8_t *down = front + n * n, *left = down + n * n, *back = left + n * n;
    for (size_t move = 0; move < count; move++) {
        const size_t near = layers[move], far = n - 1 - near;
        if (axes[move] == 0)
            for (size_t i = near * n; i < near * n + n; i++)
                cycle(front + i, left + i, back + i, right + i);
        else if (axes[move] == 1)
            for (size_t i = 0, j = n - 1; i < n; i++, j--)
                cycle(front + i * n + far, up + i * n + far, back + j * n + near,
                      down + i * n + far);
        else
            for (size_t i = 0, j = n - 1; i < n; i++, j--)
                cycle(up + far * n + i, right + i * n + near, down + near * n + j,
                      left + j * n + far);
    }
}

/* The loop of Fredricksen, Kessler and Maiorana. */
void de_bruijn(uint8_t *out, size_t k, size_t n)
{
    uint8_t word[256] = {0};
    for (size_t period = 1; period;) {
        if (n % period == 0)
            for (size_t i = 0; i < period; i++)
                *out++ = word[i];
        for (period = n; period && word[period - 1] == k - 1;)
            period--;
        if (period) {
            word[period - 1]++;
            for (size_t i = period; i < n; i++)
                word[i] = word[i - period];
        }
    }
}

/* Test and set a bit for each window of a cycle. `seen` is clear; `valid` gets the answer. */
void check_windows(const uint8_t *symbols, size_t k, size_t n, size_t length, uint8_t *seen,
                   uint8_t *valid)
{
    size_t number = 0;
    for (size_t i = 0; i < n; i++)
        number = number * k + symbols[i];
    *valid = 0;
    for (size_t start = 0, next = n % length; start < length; start++) {
        if (seen[number >> 3] >> (number & 7) & 1)
            return;
        seen[number >> 3] |= 1 << (number & 7);
        number = number * k + symbols[next] - length * symbols[start];
        next = next + 1 < length ? next + 1 : 0;
    }
    *valid = 1;
}

/* The cycle of a shift register with these taps, lengthened by a zero: a de Bruijn sequence whose
 * windows come in no order that a cache could use. */
void shift_register(uint8_t *out, size_t n, size_t taps)
{
    const size_t length = (size_t)1 << n;
    out[0] = 0;
    for (size_t i = 1, state = (size_t)1 << (n - 1); i < length; i++) {
        out[i] = state & 1;
        state = state >> 1 | (size_t)__builtin_parityll(state & taps) << (n - 1);
    }
}

/* Shuffling by a table. A window's tiles are a set of its 64 placements: 4 * box + missing corner.
 * All sets that cover the same cells lie together in `members`, and are found by a hash. */
enum { PACKINGS = 249651, SLOT_BITS = 19 };
static struct class { uint32_t cells, first, size; } classes[1 << SLOT_BITS];
static uint64_t members[PACKINGS];
static uint32_t cells_of[64];

static struct class *class_of(uint32_t cells)
{
    uint32_t slot = cells * 0x9E3779B1u >> (32 - SLOT_BITS);
    while (classes[slot].size && classes[slot].cells != cells)
        slot = (slot + 1) % (1 << SLOT_BITS);
    return &classes[slot];
}

static void visit_packings(uint64_t tiles, uint32_t cells, int next, int is_storing)
{
    struct class *class = class_of(cells);
    if (is_storing)
        members[--class->first] = tiles;
    else
        class->cells = cells, class->size++;
    for (; next < 64; next++)
        if (!(cells & cells_of[next]))
            visit_packings(tiles | 1ull << next, cells | cells_of[next], next + 1, is_storing);
}

/* Call this once, before `shuffle`. */
void build_shuffle_table(void)
{
    for (int tile = 0; tile < 64; tile++)
        for (int corner = 0; corner < 4; corner++)
            if (corner != tile % 4)
                cells_of[tile] |= 1u << (5 * (tile / 16 + corner / 2) + tile / 4 % 4 + corner % 2);
    visit_packings(0, 0, 0, 0);
    for (uint32_t slot = 0, end = 0; slot < 1 << SLOT_BITS; slot++)
        classes[slot].first = end += classes[slot].size;
    visit_packings(0, 0, 0, 1);
}

/* Retile windows at random places. A box is 1 << missing, or 0 if it has no tile. */
void shuffle(uint8_t *boxes, size_t side, size_t steps)
{
    for (uint64_t state = 1; steps--;) {
        uint64_t random = state += 0x9E3779B97F4A7C15;
        random = (random ^ random >> 30) * 0xBF58476D1CE4E5B9;
        random = (random ^ random >> 27) * 0x94D049BB133111EB;
        const size_t row = (random >> 44) * (side - 3) >> 20;
        const size_t col = (random >> 24 & 0xFFFFF) * (side - 3) >> 20;
        uint8_t *window = boxes + row * side + col;
        uint64_t tiles = 0;
        uint32_t cells = 0;
        for (int box = 0; box < 16; box++)
            tiles |= (uint64_t)window[box / 4 * side + box % 4] << 4 * box;
        for (; tiles; tiles &= tiles - 1)
            cells |= cells_of[__builtin_ctzll(tiles)];
        const struct class *class = class_of(cells);
        if (class->size > 1) {
            tiles = members[class->first + ((random & 0xFFFFFF) * class->size >> 24)];
            for (int box = 0; box < 16; box++)
                window[box / 4 * side + box % 4] = tiles >> 4 * box & 15;
        }
    }
}

/* Count the tilings of a rectangle by a hashed frontier. A state has a bit for each cell from the
 * present one on. Each shape is its cells as such bits, and its reach to the left, right and down.
 * `tables` is room for two of 2^bits entries, and `lists` for the slots that each has in use. */
typedef struct {
    uint64_t key, count[3]; /* the key is the state plus 1 */
} Ways;

static void add_ways(Ways *table, uint32_t *list, size_t *length, size_t bits, uint64_t state,
                     const uint64_t *count)
{
    size_t slot = state * 0x9E3779B97F4A7C15u >> (64 - bits);
    while (table[slot].key && table[slot].key != state + 1)
        slot = (slot + 1) & (((size_t)1 << bits) - 1);
    if (!table[slot].key) {
        table[slot].key = state + 1;
        list[(*length)++] = (uint32_t)slot;
    }
    unsigned __int128 sum = 0;
    for (int limb = 0; limb < 3; limb++) {
        sum += (unsigned __int128)table[slot].count[limb] + count[limb];
        table[slot].count[limb] = (uint64_t)sum;
        sum >>= 64;
    }
}

void count_by_frontier(size_t side, const uint64_t (*shapes)[4], size_t shape_count, Ways *tables,
                       uint32_t *lists, size_t bits, uint64_t *total)
{
    const size_t size = (size_t)1 << bits;
    size_t lengths[2] = {0, 0}, now = 0;
    add_ways(tables, lists, lengths, bits, 0, (uint64_t[3]){1});
    for (size_t cell = 0; cell < side * side; cell++, now ^= 1) {
        const size_t row = cell / side, col = cell % side;
        Ways *next = tables + (now ^ 1) * size;
        uint32_t *list = lists + (now ^ 1) * size;
        uint64_t moves[64];
        size_t move_count = 0;
        for (size_t i = 0; i < shape_count; i++)
            if (col >= shapes[i][1] && col + shapes[i][2] < side && row + shapes[i][3] < side)
                moves[move_count++] = shapes[i][0];
        for (size_t i = 0; i < lengths[now]; i++) {
            Ways *ways = tables + now * size + lists[now * size + i];
            const uint64_t state = ways->key - 1;
            if (state & 1)
                add_ways(next, list, lengths + (now ^ 1), bits, state >> 1, ways->count);
            else
                for (size_t move = 0; move < move_count; move++)
                    if (!(state & moves[move]))
                        add_ways(next, list, lengths + (now ^ 1), bits, (state | moves[move]) >> 1,
                                 ways->count);
            *ways = (Ways){0};
        }
        lengths[now] = 0;
    }
    for (int limb = 0; limb < 3; limb++)
        total[limb] = tables[now * size].count[limb];
    tables[now * size] = (Ways){0};
}
