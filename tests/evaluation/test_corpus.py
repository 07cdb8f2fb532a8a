import io
import struct
import zipfile
from contextlib import suppress

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from paraph import InputError
from paraph.evaluation import archive, corpus
from paraph.evaluation.corpus import read_corpus
from tests.evaluation.corpora import written, zipped

FILES = {"b/genuine/2.png": b"b2", "b/genuine/10.png": b"b10", "b/forged/1.png": b"f", "a/genuine/1.png": b"a" * 99}
LITTER = dict.fromkeys(
    ["__MACOSX/a/genuine/1.png", "a/genuine/._1.png", "a/genuine/Thumbs.db", "README", "a/notes/1.png"], b"x"
)


def listed(signers):
    return [(each.name, [path.parts[-3:] for path in (*each.genuine, *each.forged)]) for each in signers]


@pytest.mark.parametrize("rename", [str, "my corpus/2027/{}".format, lambda name: name.replace("/", "\\")])
def test_a_zip_file_reads_like_its_folder(tmp_path, rename):
    data = zipped({rename(name): content for name, content in (FILES | LITTER).items()} | {"a/genuine/more/": b""})
    (tmp_path / "c.zip").write_bytes(data)
    expected = listed(read_corpus(written(FILES | LITTER, tmp_path / "c")))
    assert [name for name, _ in expected] == ["a", "b"]
    for source in (data, io.BytesIO(data), tmp_path / "c.zip"):
        signers = read_corpus(source)
        assert listed(signers) == expected
        assert {path.as_posix(): content for each in signers for path, content in each.contents.items()} == FILES


def with_entry(data, offset, form, value):
    """With one field of the last member's directory entry changed."""
    data = bytearray(data)
    struct.pack_into(form, data, data.rindex(archive.ENTRY) + offset, value)
    return bytes(data)


@pytest.mark.parametrize(
    ("data", "cause"),
    [
        (b"", "not a zip file"),
        (zipped(FILES)[:-30], "damaged"),
        (zipped(LITTER), "not a corpus"),
        (zipped({"x/a/genuine/1": b"", "y/a/genuine/1": b""}), "several different folders"),
        (zipped(FILES, zipfile.ZIP_BZIP2), "unusual compression"),
        (with_entry(zipped(FILES), 8, "<H", 1), "password"),
        (with_entry(zipped(FILES), 24, "<I", 2**31), "unpacks to more than"),
        (with_entry(zipped(FILES), 24, "<I", 5), "damaged"),
        (zipped({f"{i}/genuine/1": b"" for i in range(corpus.SIGNERS + 1)}), "signers, and the limit"),
        (zipped({f"a/genuine/{i}": b"" for i in range(corpus.SIGNER_FILES + 1)}), "a has more files than"),
    ],
    ids=lambda value: value if isinstance(value, str) else "",
)
def test_refusals_name_the_file_and_the_cause(data, cause):
    (file := io.BytesIO(data)).name = "mine.zip"
    with pytest.raises(InputError, match=rf"^mine\.zip: .*{cause}"):
        read_corpus(file)


@pytest.mark.parametrize(("limit", "cause"), [("ZIP_BYTES", "larger than"), ("MEMBERS", "more files than")])
def test_the_size_and_the_members_are_limited(monkeypatch, limit, cause):
    monkeypatch.setattr(archive, limit, 3)
    with pytest.raises(InputError, match=cause):
        read_corpus(zipped(FILES))


@settings(max_examples=300)
@given(st.integers(0, len(zipped(FILES)) - 1), st.integers(0, 255))
def test_a_damaged_zip_file_is_refused_or_gives_true_contents(place, value):
    data = bytearray(zipped(FILES))
    data[place] = value
    with suppress(InputError):
        assert {content for each in read_corpus(data) for content in each.contents.values()} <= {*FILES.values()}


@pytest.mark.parametrize("encoding", ["utf-8", "cp437"])
def test_names_in_a_zip_file_without_the_flag_for_utf_8(encoding):
    name = "Müller".encode(encoding)
    data = zipped({f"{'x' * len(name)}/genuine/1.png": b"picture"}).replace(b"x" * len(name), name)
    assert [signer.name for signer in read_corpus(data)] == ["Müller"]
