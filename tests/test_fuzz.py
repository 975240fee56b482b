import re
import subprocess
import sys

import pytest

from tests.loopback.host import ROOT


@pytest.mark.skipif(sys.platform != "linux", reason="its caps are Linux's")
def test_every_parser_answers_mutated_input_with_a_result_or_a_refusal():
    run = subprocess.run(
        [sys.executable, "-m", "tests.fuzz", "150"], cwd=ROOT, capture_output=True, text=True, check=False
    )
    assert run.returncode == 0, run.stderr
    read = [int(count) for count in re.findall(r": (\d+) of", run.stdout)]
    assert read and all(0 < count < 150 for count in read), run.stdout
