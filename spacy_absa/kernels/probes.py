"""Finding out which kernels work here. Some use private calls, which torch may drop."""

import os
from collections.abc import Callable
from functools import cache

import torch
from torch import Tensor


@cache
def has_x86_onednn() -> bool:
    return (
        torch.backends.mkldnn.is_available()
        and torch.backends.cpu.get_cpu_capability() in ("AVX2", "AVX512")
        and os.environ.get("ONEDNN_MAX_CPU_ISA", "").upper() not in ("SSE41", "AVX")
    )


def has_bfloat16(device: torch.device) -> bool:
    if device.type == "cuda":
        return torch.cuda.is_bf16_supported(including_emulation=False)
    return any(torch.cpu.get_capabilities().get(name) for name in ("avx512_bf16", "bf16"))


def agrees(fast: Callable[[], Tensor], plain: Callable[[], Tensor], within: float = 0.0) -> bool:
    """Whether a fast path runs at all, and gives the plain one's values."""
    with torch.no_grad(), torch.autocast("cpu", enabled=False):
        try:
            return torch.allclose(fast(), plain(), rtol=0, atol=within)
        except (AttributeError, ImportError, RuntimeError, TypeError):
            return False
