import re

import pytest
from hypothesis import given
from hypothesis import strategies as st

from bot.replies.markup import authored, bold, code, markdown, people, plain, quoted, small, who, without
from rules.core.people import Person
from rules.core.text import clean

ANN, BOB = Person(id="1", name="A:n*n"), Person(id="2", name="Bob")


@pytest.mark.parametrize(
    ("typed", "sent"),
    [
        ("**a** _b_ ~~c~~ ||d|| `e`", r"\*\*a\*\* \_b\_ \~\~c\~\~ \|\|d\|\| \`e\`"),
        ("ends in \\", r"ends in \\"),
        ("@everyone @here", "@\u200beveryone @\u200bhere"),
        ("<@&12> <#3> <t:0>", "\\<@\u200b&12> \\<#3> \\<t:0>"),
        ("[prize](https://example.com)", r"[prize]\(https\://example.com)"),
        ("# big", r"\# big"),
        ("> quote", r"\> quote"),
        ("-# small", r"\-# small"),
        ("+ item", r"\+ item"),
        ("100. item", r"100\. item"),
        ("1.5 m, 3 > 2, a - b #1", "1.5 m, 3 > 2, a - b #1"),
    ],
)
def test_typed_text_formats_nothing(typed, sent):
    assert markdown(typed) == sent
    assert markdown(small(typed)) == f"-# {sent}"


def test_our_own_marks_format():
    assert markdown(f"{bold(who(ANN))} {quoted('*')} {code('a_b')}") == r"**A:n\*n** “\*” `a_b`"
    assert markdown(authored("-# **a** *b* `c_d`")) == "-# **a** *b* `c_d`"


def test_only_the_awaited_person_is_mentioned():
    assert markdown(f"{who(ANN)} waits for {who(BOB)}", pings=["2"]) == r"A:n\*n waits for <@2>"


@given(st.text(st.sampled_from("\\*_~`|<>@#-[]():/1. a\x01\x04\n")).map(clean))
def test_any_text_reads_back_as_typed(typed):
    sent = markdown(f"{bold('x')} {quoted(typed)}").removeprefix("**x** ")
    assert not re.search(r"[*_~`|<]", re.sub(r"\\.", "", sent))
    assert re.sub(r"\\(.)", r"\1", sent).replace("\u200b", "") == f"“{typed}”"


def test_a_person_and_all_free_text_can_be_erased():
    text = f"{who(ANN)} gives {who(BOB)} a chip {quoted('for the “rope”')}"
    erased = without(text, "1", Person(id="0", name="somebody"))
    assert (plain(erased), people(erased)) == ("somebody gives Bob a chip “…”", ["0", "2"])
