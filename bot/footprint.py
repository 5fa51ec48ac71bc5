"""Keeping the process small, for hosts with little memory."""

import ctypes
import gc
import platform

_MMAP_THRESHOLD, _ARENA_MAX = -3, -8  # from glibc's malloc.h


def keep_the_heap_tight() -> None:
    """glibc gives each thread a heap of its own, and keeps the holes that socket buffers leave."""
    if platform.libc_ver()[0] != "glibc":
        return
    libc = ctypes.CDLL(None)
    libc.mallopt(_ARENA_MAX, 1)
    libc.mallopt(_MMAP_THRESHOLD, 64 * 1024)

    def hand_back(phase: str, collection: dict[str, int]) -> None:
        if phase == "stop" and collection["generation"] == 2:
            libc.malloc_trim(0)

    gc.callbacks.append(hand_back)


def forget_the_start() -> None:
    """What loading made lives for ever. Left in view, it makes full collections slow and rare."""
    gc.collect()
    gc.freeze()
    gc.set_threshold(700, 3, 1)  # each interaction leaves a cycle behind
