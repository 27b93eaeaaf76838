"""The system's secure source, without a system call for every die and card."""

import random

_BLOCK_BYTES = 512


class BlockRandom(random.SystemRandom):
    """Small draws each use up one byte of a block. Secrets still come straight from the system."""

    def __init__(self) -> None:
        super().__init__()
        self._block = bytearray()

    def getrandbits(self, k: int, /) -> int:
        if not 0 < k <= 8:
            return super().getrandbits(k)
        if not self._block:
            self._block += self.randbytes(_BLOCK_BYTES)
        return self._block.pop() >> (8 - k)
