import subprocess
import sys
from itertools import pairwise

import pytest
from rich.cells import cell_len

from tagsense.tui.plots import Axis, scatter

LOG = {"x": Axis("rank", log=True), "y": Axis("uses", log=True)}


def test_a_power_law_is_a_straight_line_on_log_axes():
    series = {"law": [(1, 1000), (10, 100), (100, 10), (1000, 1), (0, 5)], "東京": []}
    lines = scatter(series, 46, 14, **LOG).plain.splitlines()
    assert len(lines) == 14
    assert max(map(cell_len, lines)) == 46
    assert "● law  ■ 東京" in lines[0]
    dots = [(line.split("┤")[0].strip(), line.index("●")) for line in lines[1:] if "●" in line]
    assert [label for label, _ in dots] == ["1k", "100", "10", "1"]
    gaps = [after[1] - before[1] for before, after in pairwise(dots)]
    assert min(gaps) > 10
    assert max(gaps) - min(gaps) <= 1


@pytest.mark.parametrize("axes", [LOG, {"x": Axis("x"), "y": Axis("y")}])
def test_plots_of_next_to_nothing(axes, capfd):
    assert scatter({"one": [(1, 1)]}, 20, 7, **axes).plain.count("\n") == 6
    assert scatter({"none": []}, 40, 10, **axes).plain == "Nothing to plot."
    assert scatter({"one": [(1, 1)]}, 5, 2, **axes).plain == "No room to plot."
    assert capfd.readouterr() == ("", "")


def test_plotting_does_not_load_textual():
    code = "import sys, tagsense.tui.plots; sys.exit('textual' in sys.modules)"
    subprocess.run([sys.executable, "-c", code], check=True)
