"""The hot loops, on integer grade indices.

Each is a plain function over integer arrays that works for a while, saves its place in those
arrays and returns. That lets a job stream, be interrupted, and move to numba in mid-run.
"""
