"""The canonical basis of a crisp context, relative to rules known beforehand.

This is the search of Janostik, Konecny and Krajca's LinCbO, with Wild's closure on sets of rules.
It meets the sets closed under the rules so far in lectic order: each is an intent or the premise
of the next rule.
"""

from __future__ import annotations

from exactfca.fca.kernels.bits import WIDTH, Array, holds, lowest


def pseudo_intents(
    steps: int,
    columns: Array,
    rows: Array,
    cursor: Array,
    path: Array,
    sets: Array,
    extents: Array,
    witnesses: Array,
    premises: Array,
    conclusions: Array,
    needing: Array,
    woken: Array,
) -> int:
    """Search on until the steps or the room for rules run out; return the sets visited.

    `cursor` holds the level of the next set (-1 at the end) and the number of rules.
    `needing[k]` is the set of rules with attribute k in their premise.
    """
    attributes, length = columns.shape
    width = rows.shape[1]
    level, rules = cursor[0], cursor[1]
    visited = 0
    while level >= 0 and steps > 0 and rules < len(premises):
        added = path[level - 1] if level else -1
        visited += 1
        path[level] = attributes

        for w in range(width):
            premises[rules, w] = sets[level, w]
        for k in range(attributes):
            if not holds(sets, level, k):
                i = 0
                while i < length and not extents[level, i] & ~columns[k, i]:
                    i += 1
                if i == length:
                    sets[level, k // WIDTH] |= 1 << k % WIDTH
                    if k < added:
                        path[level] = 0
        steps -= 2 * attributes + 8
        gained = 0
        for w in range(width):
            gained |= sets[level, w] ^ premises[rules, w]
        if gained:
            for w in range(width):
                conclusions[rules, w] = sets[level, w]
            for k in range(attributes):
                if holds(premises, rules, k):
                    needing[k, rules // WIDTH] |= 1 << rules % WIDTH
            rules += 1

        span = (rules + WIDTH - 1) // WIDTH
        while level >= 0:
            path[level] -= 1
            j = path[level]
            if j <= (path[level - 1] if level else -1):
                level -= 1
                continue
            witness = witnesses[level, j]
            if holds(sets, level, j) or (witness >= 0 and not holds(sets, level, witness)):
                continue

            below = level + 1
            for w in range(width):
                sets[below, w] = sets[level, w]
            sets[below, j // WIDTH] |= 1 << j % WIDTH
            # The parent obeys every rule, so only one that needs a new attribute can fire.
            for i in range(span):
                woken[0, i] = needing[j, i]
            witness = -1
            growing = True
            while growing and witness < 0:
                growing = False
                for i in range(span):
                    woken[1, i] = woken[0, i]
                    woken[0, i] = 0
                for k in range(attributes):
                    if not holds(sets, below, k):
                        for i in range(span):
                            woken[1, i] &= ~needing[k, i]
                steps -= attributes * span
                for i in range(span):
                    ready = woken[1, i]
                    while ready and witness < 0:
                        rule = i * WIDTH + lowest(ready)
                        ready &= ready - 1
                        for w in range(width):
                            new = conclusions[rule, w] & ~sets[below, w]
                            sets[below, w] |= new
                            while new and witness < 0:
                                k = w * WIDTH + lowest(new)
                                new &= new - 1
                                growing = True
                                if k < j:
                                    witness = k
                                for part in range(span):
                                    woken[0, part] |= needing[k, part]
            witnesses[level, j] = witness
            if witness < 0:
                for i in range(length):
                    extents[below, i] = extents[level, i] & columns[j, i]
                for k in range(j + 1, attributes):
                    witnesses[below, k] = witnesses[level, k]
                level = below
                break
    cursor[0], cursor[1] = level, rules
    return visited
