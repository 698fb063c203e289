from pathlib import Path

import pytest
from hypothesis import given
from hypothesis import strategies as st

from srmdrill.errors import InputError
from srmdrill.storage.text_files import decode_text

PATH = Path("answers.txt")
CHARACTERS = st.characters(codec="utf-8", exclude_characters="\0\ufeff")


@given(st.text(CHARACTERS), st.sampled_from(["utf-8", "utf-8-sig", "utf-16"]))
def test_any_unicode_text_is_decoded_exactly(text, encoding):
    assert decode_text(text.encode(encoding), PATH) == text


@pytest.mark.parametrize("text", ["é", "name: Zoë\r1: ½ – 3", "# coding: utf-8\nname: José"])
def test_windows_1252_is_decoded_exactly(text):
    assert decode_text(text.encode("cp1252"), PATH) == text


@pytest.mark.parametrize("encoding", ["utf-8", "cp1252"])
def test_the_last_character_can_decide_the_encoding(encoding):
    text = "1: 5\n" * 100_000 + "name: José"
    assert decode_text(text.encode(encoding), PATH) == text


@pytest.mark.parametrize(
    "data",
    [b"\xef\xbb\xbf1: \xe9", "1: 5".encode("utf-16")[:-1], "1: 5".encode("utf-32"), b"1: \x81"],
)
def test_damaged_text_is_refused(data):
    with pytest.raises(InputError, match="not text in UTF-8"):
        decode_text(data, PATH)
