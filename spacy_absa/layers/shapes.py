"""Where oneDNN is used, and giving it few distinct shapes.

torch compiles a oneDNN kernel for each new shape and keeps the last 1,024. Their steady turnover
fragments the heap by hundreds of megabytes, and the cache's size is the host program's to set.
"""

import os
from functools import cache

import torch
from torch import Tensor, nn


@cache
def has_x86_onednn() -> bool:
    return (
        torch.backends.mkldnn.is_available()
        and torch.backends.cpu.get_cpu_capability() in ("AVX2", "AVX512")
        and os.environ.get("ONEDNN_MAX_CPU_ISA", "").upper() not in ("SSE41", "AVX")
    )


def rounded_up(n: int, *, digits: int) -> int:
    """The least number from n up that has only zeros after its first few binary digits."""
    step = 1 << max(0, n.bit_length() - digits)
    return n + -n % step


def gelu(x: Tensor) -> Tensor:
    """For any number of rows. torch hands only contiguous tensors to oneDNN."""
    return nn.functional.gelu(x.T).T
