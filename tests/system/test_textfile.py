import os
from pathlib import Path

import pytest

from pi_app.errors import ParlourError
from pi_app.system.textfile import decode, read_text

TEXT = "pièce = 1\n\nlast line"


@pytest.mark.parametrize("newline", ["\n", "\r\n", "\r", "\r\r\n"])
@pytest.mark.parametrize(
    "encoding", ["utf-8", "utf-8-sig", "utf-16", "utf-16-le", "utf-16-be", "utf-32", "cp1252"]
)
def test_every_editor_gives_the_same_text(encoding, newline):
    assert decode(TEXT.replace("\n", newline).encode(encoding), "notes") == TEXT


@pytest.mark.parametrize(
    ("data", "said"),
    [
        (b"\x89PNG\r\n\x1a\n\0\0\0\rIHDR", "binary data"),
        (b"one\ntwo\n" + bytes(500), "line 3: this is binary data"),
        ("one\ntwo".encode("utf-16")[:-1], "line 2: this is broken UTF-16"),
    ],
)
def test_what_is_not_text_is_refused(data, said):
    with pytest.raises(ParlourError, match=said):
        decode(data, "notes")


def test_a_missing_file_and_a_folder_are_named(tmp_path):
    with pytest.raises(ParlourError, match="gone: no such file"):
        read_text(tmp_path / "gone", max_bytes=9)
    with pytest.raises(ParlourError, match="a folder, not a file"):
        read_text(tmp_path, max_bytes=9)


def test_a_forbidden_file_says_so(tmp_path, monkeypatch):
    def refuse(*args):
        raise PermissionError(13, "Permission denied")

    # Root may read anything, so a real mode of 000 would prove nothing there.
    monkeypatch.setattr(Path, "open", refuse)
    with pytest.raises(ParlourError, match="no permission"):
        read_text(tmp_path / "private", max_bytes=9)


def test_the_size_limit_is_exact(tmp_path):
    path = tmp_path / "notes"
    path.write_text("123456789")
    assert read_text(path, max_bytes=9) == "123456789"
    with pytest.raises(ParlourError, match="limit of 8 bytes"):
        read_text(path, max_bytes=8)


@pytest.mark.skipif(os.name != "posix", reason="needs a named pipe")
def test_a_stream_that_never_ends_is_refused_at_the_limit(tmp_path):
    os.mkfifo(tmp_path / "pipe")
    with os.fdopen(os.open(tmp_path / "pipe", os.O_RDWR), "wb", buffering=0) as writer:
        writer.write(b"x" * 100)
        with pytest.raises(ParlourError, match="limit of 9 bytes"):
            read_text(tmp_path / "pipe", max_bytes=9)
