"""Small corpora in memory."""

import io
import zipfile
from functools import cache

from PIL import Image

from paraph.samples.writers import random_writer


@cache
def drawn():
    """Two signers, each with four genuine signatures and two imitations, and a file that is no picture."""
    files = {"4/forged/broken.png": b"not a picture"}
    for seed in (3, 4):
        writer = random_writer(seed)
        for label, draw, count in (("genuine", writer.genuine, 4), ("forged", writer.imitation, 2)):
            for i in range(count):
                Image.fromarray(draw(i)).save(data := io.BytesIO(), "JPEG", quality=92)
                files[f"{seed}/{label}/{i}.jpg"] = data.getvalue()
    return files


def zipped(files, compression=zipfile.ZIP_DEFLATED):
    with zipfile.ZipFile(data := io.BytesIO(), "w", compression) as archive:
        for name, content in files.items():
            archive.writestr(name, content)
    return data.getvalue()


def written(files, folder):
    for name, content in files.items():
        (folder / name).parent.mkdir(parents=True, exist_ok=True)
        (folder / name).write_bytes(content)
    return folder
