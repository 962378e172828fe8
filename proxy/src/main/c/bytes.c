/* Loops over memory. Wine's own are byte loops on some processors, and they run on the game's thread. */

#define BLOCK 32

static void copy_bytes(BYTE *to, const BYTE *from, UINT size) {
    if (size < BLOCK) {
        memcpy(to, from, size);
        return;
    }
    for (UINT at = 0; at < size - BLOCK; at += BLOCK) {
        memcpy(to + at, from + at, BLOCK);
    }
    memcpy(to + size - BLOCK, from + size - BLOCK, BLOCK);
}

static inline BOOL block_differs(const BYTE *a, const BYTE *b) {
    UINT64 left[BLOCK / 8], right[BLOCK / 8];
    memcpy(left, a, BLOCK);
    memcpy(right, b, BLOCK);
    return ((left[0] ^ right[0]) | (left[1] ^ right[1]) | (left[2] ^ right[2]) | (left[3] ^ right[3])) != 0;
}

/* Narrows a range to the blocks from the first to the last that differ. Both arrays must go on for a block more. */
static struct range differences(const BYTE *a, const BYTE *b, struct range range) {
    while (range.start < range.end && !block_differs(a + range.start, b + range.start)) {
        range.start += BLOCK;
    }
    while (range.start + BLOCK < range.end && !block_differs(a + range.end - BLOCK, b + range.end - BLOCK)) {
        range.end -= BLOCK;
    }
    return range;
}
