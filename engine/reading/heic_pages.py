"""The primary image of a HEIC file, through the optional pillow-heif."""

from typing import TYPE_CHECKING

import numpy as np

from ..errors import InputError
from .formats import refusing
from .limits import check_pixels
from .pixels import Scaled, to_rgb

if TYPE_CHECKING:
    from pillow_heif import HeifImage

# Peak bytes per pixel, measured with pillow-heif 1.9.
PHONE_COST = 5.2  # 4:2:0 and opaque
OTHER_COST = 13.0
DEEP_FACTOR = 1.6  # times either, with more than 8 bits


class HeicPages:
    """One page: the other images of a burst or a live photo show the same sheet."""

    def __init__(self, data: bytes, *, name: str) -> None:
        self._data, self._name = data, name
        header = self._open()
        is_plain = header.info.get("chroma", 420) == 420 and not header.has_alpha
        cost = (PHONE_COST if is_plain else OTHER_COST) * (DEEP_FACTOR if header.info["bit_depth"] > 8 else 1)
        check_pixels(*header.size, name=name, bytes_per_pixel=cost)

    def __len__(self) -> int:
        return 1

    def pixels(self, index: int) -> Scaled:
        """Upright already: the decoder applies the file's rotation."""
        with refusing(self._name):
            values = np.asarray(self._open())  # a view, where the Pillow plug-in would copy
        return to_rgb(values)

    def _open(self) -> "HeifImage":
        try:
            import pillow_heif
        except ImportError as error:
            raise InputError(
                f"{self._name}: is a HEIC photo, which needs the heic extra. Save it as JPEG, "
                'or run pip install ".[heic]" in Paraph\'s folder.'
            ) from error
        with refusing(self._name):
            file = pillow_heif.open_heif(self._data)
            return file[file.primary_index]
