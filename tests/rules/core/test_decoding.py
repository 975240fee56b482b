import pytest

from rules.core.decoding import decode
from rules.core.refusals import Refusal

WESTERN = ["A,Jäger", "Hélène;Zoë;Søren;Muñoz", "“Lucky” – don’t ask…", "É", "½ × 3°", '~=~=\n==~~\nname = "Gué"', ""]


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16", "cp1252"])
@pytest.mark.parametrize("text", WESTERN)
def test_text_is_read_as_windows_saves_it(text, encoding):
    assert decode(f"name\n{text}".encode(encoding)) == f"name\n{text}"


@pytest.mark.parametrize("text", ["name,profile\nИванов,Soldier\n", "Łukasz Żółć", "山田太郎,Soldier", "😀☃", "Ã©"])
def test_utf8_is_never_taken_for_ansi(text):
    assert decode(text.encode()) == text


def test_what_is_no_text_is_refused():
    with pytest.raises(Refusal, match="Save it as UTF-8"):
        decode(bytes(range(256)))
