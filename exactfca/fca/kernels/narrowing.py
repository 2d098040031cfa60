"""Every solution of up(A) = B and down(B) = A, for any two tables on any finite lattice.

Nothing is needed of the tables. Each unknown degree has an interval; the equations narrow the
intervals, and the search branches on the first that still holds several grades.
"""

from __future__ import annotations

from exactfca.fca.kernels.bits import Array


def narrow_and_branch(
    steps: int,
    cells: Array,
    tables: Array,
    meets: Array,
    joins: Array,
    branching: Array,
    settings: Array,
    cursor: Array,
    path: Array,
    unknowns: Array,
    lows: Array,
    highs: Array,
    scratch: Array,
    solutions: Array,
) -> int:
    """Search depth first; return the number of solutions met.

    Unknowns are numbered objects first. `tables[0]` serves up and `tables[1]` down. On leaving a
    level, `unknowns[level]` is set to the grade `path[level]`. `cursor` and `settings` are those
    of `close_by_one`; `least` counts the objects at the top grade. `ordered` says that the
    tables decrease along a chain, so that the ends of an interval speak for all of it.
    """
    floor, least, keep, ordered = settings[0], settings[1], settings[2], settings[3]
    objects, attributes = cells.shape
    top = len(meets) - 1
    level = cursor[0]
    found = 0
    while level >= 0 and steps > 0 and not (keep and found == len(solutions)):
        possible = True
        side = calm = 0
        while possible and calm < 2:
            sources, targets = (attributes, objects) if side else (objects, attributes)
            source, target = (objects, 0) if side else (0, objects)
            calm += 1
            for q in range(targets):
                scratch[0, q] = scratch[1, q] = top
            for p in range(sources):
                low, high = lows[level, source + p], highs[level, source + p]
                new_low, new_high = top, 0
                for q in range(targets):
                    scratch[2, q] = 0
                possible = False
                last, stride = high, 1
                if ordered and low < high:
                    for q in range(targets):
                        cell = cells[q, p] if side else cells[p, q]
                        while last > low and tables[side, last, cell] < lows[level, target + q]:
                            last -= 1
                    stride = max(1, last - low)
                for grade in range(low, last + 1, stride):
                    if meets[low, grade] != low or meets[grade, high] != grade:
                        continue
                    steps -= targets + 1
                    for q in range(targets):
                        term = tables[side, grade, cells[q, p] if side else cells[p, q]]
                        if joins[term, lows[level, target + q]] != term:
                            break
                        scratch[3, q] = term
                    else:
                        possible = True
                        new_low, new_high = meets[new_low, grade], joins[new_high, grade]
                        for q in range(targets):
                            scratch[0, q] = meets[scratch[0, q], scratch[3, q]]
                            scratch[2, q] = joins[scratch[2, q], scratch[3, q]]
                if not possible:
                    break
                if new_low != low or new_high != high:
                    lows[level, source + p], highs[level, source + p] = new_low, new_high
                    calm = 1
                for q in range(targets):
                    scratch[1, q] = meets[scratch[1, q], scratch[2, q]]
            if not possible:
                break
            for q in range(targets):
                low = joins[lows[level, target + q], scratch[0, q]]
                high = meets[highs[level, target + q], scratch[1, q]]
                if low != lows[level, target + q] or high != highs[level, target + q]:
                    lows[level, target + q], highs[level, target + q] = low, high
                    possible = possible and meets[low, high] == low
                    calm = 0
            side = 1 - side
        steps -= 8

        if possible and least:
            support = 0
            for p in range(objects):
                support += highs[level, p] == top
            possible = support >= least
        unknown = -1
        if possible:
            for p in branching:
                if lows[level, p] != highs[level, p]:
                    unknown = p
                    break
            if unknown < 0:
                if keep:
                    for p in range(objects + attributes):
                        solutions[found, p] = lows[level, p]
                found += 1

        grade = -1
        if unknown < 0:
            level -= 1
        else:
            unknowns[level] = unknown
            grade = path[level] if level < floor else lows[level, unknown]
        while grade < 0 and level >= floor:
            low, high = lows[level, unknowns[level]], highs[level, unknowns[level]]
            for later in range(path[level] + 1, high + 1):
                if meets[low, later] == low and meets[later, high] == later:
                    grade = later
                    break
            if grade < 0:
                level -= 1
        if grade < 0:
            level = -1
            break

        path[level] = grade
        for p in range(objects + attributes):
            lows[level + 1, p], highs[level + 1, p] = lows[level, p], highs[level, p]
        lows[level + 1, unknowns[level]] = highs[level + 1, unknowns[level]] = grade
        level += 1
    cursor[0] = level
    return found
