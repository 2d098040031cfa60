"""Every concept of a crisp context, by Close-by-One.

Closures are completed on the way down, as in Andrews's In-Close. A failed canonicity test
leaves a witness that spares the descendants the same test, as in Outrata and Vychodil's FCbO.
An extent is the list of its non-zero words, so a small one is cheap in a large context.
"""

from __future__ import annotations

from exactfca.fca.kernels.bits import WIDTH, Array, holds, lowest, ones


def close_by_one(
    steps: int,
    columns: Array,
    rows: Array,
    counted: Array,
    settings: Array,
    cursor: Array,
    path: Array,
    pending: Array,
    places: Array,
    extents: Array,
    sizes: Array,
    intents: Array,
    alive: Array,
    witnesses: Array,
    found_intents: Array,
    found_ends: Array,
    found_places: Array,
    found_words: Array,
) -> int:
    """Visit concepts with non-empty extents depth first; return how many.

    `cursor[0]` is the level of the next concept to visit, or -1 at the end. `path[level]` is the
    attribute added on leaving a level, and `pending[level]` the set of those still to add.
    The walk stays below the first `floor` steps of `path`. Extents need `least` of the `counted`
    objects. Concepts are written to the `found_` arrays if `keep` is set.
    """
    floor, least, keep = settings[0], settings[1], settings[2]
    width = rows.shape[1]
    level = cursor[0]
    found = used = 0
    while level >= 0 and steps > 0:
        size = sizes[level]
        if keep and (found == len(found_ends) or used + size > len(found_words)):
            break
        added = path[level - 1] if level else -1
        below = level + 1
        steps -= 8

        for w in range(width):
            pending[level, w] = 0
            untried = alive[level, w]
            while untried:
                bit = untried & -untried
                j = w * WIDTH + lowest(untried)
                untried ^= bit
                witness = witnesses[level, j]
                if witness >= 0 and not holds(intents, level, witness):
                    witnesses[below, j] = witness
                    if witness < added:
                        alive[level, w] ^= bit
                    continue

                count = lost = 0
                for i in range(size):
                    place = places[level, i]
                    word = extents[level, i] & columns[j, place]
                    lost |= word ^ extents[level, i]
                    places[below, count] = place
                    extents[below, count] = word
                    count += word != 0
                steps -= size + 4
                if not lost:
                    intents[level, w] |= bit
                    alive[level, w] ^= bit
                    continue
                support = 0
                if least:
                    for i in range(count):
                        support += ones(extents[below, i] & counted[places[below, i]])
                if count == 0 or support < least:
                    alive[level, w] ^= bit
                    continue

                # Only an attribute of two sample objects can belong to the whole extent.
                first = places[below, 0] * WIDTH + lowest(extents[below, 0])
                last = places[below, count - 1] * WIDTH + lowest(extents[below, count - 1])
                witness = -1
                v = 0
                while v <= w and witness < 0:
                    suspects = rows[first, v] & rows[last, v] & ~intents[level, v]
                    if v == w:
                        suspects &= bit - 1
                    while suspects:
                        k = v * WIDTH + lowest(suspects)
                        i = missing = 0
                        while i < count and not missing:
                            missing = extents[below, i] & ~columns[k, places[below, i]]
                            i += 1
                        if not missing:
                            witness = k
                            break
                        suspects &= rows[places[below, i - 1] * WIDTH + lowest(missing), v]
                    v += 1
                witnesses[below, j] = witness
                if witness < 0:
                    pending[level, w] |= bit
                elif witness < added:
                    alive[level, w] ^= bit

        if level < floor:
            j = path[level]
        else:
            if keep:
                for w in range(width):
                    found_intents[found, w] = intents[level, w]
                for i in range(size):
                    found_places[used + i] = places[level, i]
                    found_words[used + i] = extents[level, i]
                used += size
                found_ends[found] = used
            found += 1
            j = -1
            while j < 0 and level >= floor:
                for w in range(width):
                    word = pending[level, w]
                    if word:
                        j = w * WIDTH + lowest(word)
                        pending[level, w] = word & (word - 1)
                        break
                if j < 0:
                    level -= 1
            if j < 0:
                level = -1
                break

        path[level] = j
        below = level + 1
        count = 0
        for i in range(sizes[level]):
            place = places[level, i]
            word = extents[level, i] & columns[j, place]
            places[below, count] = place
            extents[below, count] = word
            count += word != 0
        sizes[below] = count
        for w in range(width):
            intents[below, w] = intents[level, w]
            alive[below, w] = alive[level, w] if w >= j // WIDTH else 0
        bit = 1 << j % WIDTH
        intents[below, j // WIDTH] |= bit
        alive[below, j // WIDTH] &= ~(bit | (bit - 1))
        level = below
    cursor[0] = level
    return found
