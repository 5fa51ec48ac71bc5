"""Keeping the process small, for hosts with little memory."""

import ctypes
import gc
import platform

_MMAP_THRESHOLD, _ARENA_MAX = -3, -8  # from glibc's malloc.h


def share_one_heap() -> None:
    """glibc gives each thread a heap of its own, and lets socket buffers leave holes in them."""
    if platform.libc_ver()[0] == "glibc":
        libc = ctypes.CDLL(None)
        libc.mallopt(_ARENA_MAX, 1)
        libc.mallopt(_MMAP_THRESHOLD, 64 * 1024)


def forget_the_start() -> None:
    """What loading made lives for ever. Left in view, it makes full collections slow and rare."""
    gc.collect()
    gc.freeze()
    gc.set_threshold(700, 5, 1)  # each interaction leaves a cycle behind
