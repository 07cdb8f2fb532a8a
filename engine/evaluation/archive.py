"""The files in a zip file, unpacked in memory. Each limit is checked before anything is unpacked."""

import io
import zlib
from collections.abc import Callable
from contextlib import suppress
from zipfile import ZIP_DEFLATED, ZIP_STORED, BadZipFile, ZipFile, ZipInfo

from ..errors import InputError
from ..reading.files import File, read_bytes, size_of
from ..reading.limits import MB

# By judgement: pictures hardly shrink in a zip file, and both forms together stay well within 1 GB.
ZIP_BYTES = 200 * MB
UNPACKED_BYTES = 300 * MB
MEMBERS = 20_000

ENTRY = b"PK\x01\x02"  # begins each member's entry in the directory
ENCRYPTED, UTF_8 = 1, 2**11  # bits of a member's flags


def unpacked(file: File, *, name: str, wanted: Callable[[str], bool]) -> dict[str, bytes]:
    """The members by name, empty unless `wanted`. Raises InputError for a damaged zip file, or past a limit."""
    if size_of(file) > ZIP_BYTES or len(data := read_bytes(file, name=name, most=ZIP_BYTES + 1)) > ZIP_BYTES:
        raise InputError(f"{name}: is larger than the limit of {ZIP_BYTES // MB} MB. Use fewer signers, or a folder.")
    if data.count(ENTRY) > MEMBERS:  # opening it would already make an object of each
        raise InputError(f"{name}: has more files than the limit of {MEMBERS}. Use fewer signers, or a folder.")
    try:
        with ZipFile(io.BytesIO(data)) as archive:
            members = {_name(each): each for each in archive.infolist() if not each.is_dir()}
            chosen = {member: each for member, each in members.items() if wanted(member)}
            _check(list(chosen.values()), name=name)
            # Asked for no more than the declared size, a member that lies about it is not unpacked further.
            read = {member: archive.open(each).read(each.file_size) for member, each in chosen.items()}
            return dict.fromkeys(members, b"") | read
    except InputError:
        raise
    except (BadZipFile, EOFError, NotImplementedError, OverflowError, ValueError, zlib.error) as error:
        raise InputError(f"{name}: is not a zip file, or is damaged. Pack the signers' folders again.") from error


def _name(member: ZipInfo) -> str:
    """macOS and Linux write names in UTF-8 without saying so."""
    if not member.flag_bits & UTF_8:
        with suppress(UnicodeError):
            return member.filename.encode("cp437").decode()
    return member.filename


def _check(members: list[ZipInfo], *, name: str) -> None:
    # The packed size counts too, because many members can point at the same bytes.
    if sum(max(each.file_size, each.compress_size) for each in members) > UNPACKED_BYTES:
        raise InputError(
            f"{name}: unpacks to more than the limit of {UNPACKED_BYTES // MB} MB. Use fewer signers, or a folder."
        )
    if any(each.flag_bits & ENCRYPTED for each in members):
        raise InputError(f"{name}: is protected by a password. Pack the signers' folders again without one.")
    if any(each.compress_type not in (ZIP_STORED, ZIP_DEFLATED) for each in members):  # the others unpack unbounded
        raise InputError(f"{name}: uses an unusual compression. Pack it again with the ordinary one, Deflate.")
