import ast
import json
import pickle
import runpy
import subprocess
import sys

import pytest
from IPython.core.formatters import DisplayFormatter
from matplotlib.figure import Figure

import upcard
from tests.support import ROOT
from upcard.solver.study import basic_chart
from upcard.system import extras


@pytest.mark.usefixtures("solved_once", "quick_plans")
def test_the_example_notebook_runs_and_shows_every_result():
    cells = json.loads((ROOT / "examples" / "tour.ipynb").read_text("utf-8"))["cells"]
    names, kinds = {}, []
    for cell in (cell for cell in cells if cell["cell_type"] == "code"):
        *statements, last = map(ast.unparse, ast.parse("".join(cell["source"])).body)
        exec("\n".join(statements), names)
        shown, _ = DisplayFormatter().format(eval(last, names))
        kinds += shown
    assert (kinds.count("text/html"), kinds.count("image/png")) == (5, 3)


def test_the_example_agent_closes_its_gap():
    example = runpy.run_path(str(ROOT / "examples" / "q_learning.py"))
    gaps = [
        example["optimal_value"]("vegas") - example["policy_value"]("vegas", policy, batch=True)
        for steps, policy in example["learn"](steps=400)
        if steps in (32 * example["TABLES"], 400 * example["TABLES"])
    ]
    assert 0 < gaps[1] < min(0.02, gaps[0] / 2)


def test_a_chart_is_a_frame_and_still_a_chart():
    chart = upcard.basic_chart("vegas")
    assert chart.to_frame().loc[("soft", "18"), ["2", "6", "9"]].tolist() == ["S", "Ds", "H"]
    assert chart == basic_chart("vegas") == pickle.loads(pickle.dumps(chart))
    assert upcard.edge("vegas", chart) == pytest.approx(upcard.edge("vegas", "basic"), abs=1e-12)
    assert isinstance(chart.plot(), Figure)
    assert "18     S Ds Ds Ds Ds  S  S  H  H  H" in str(chart)


def test_a_variations_chart_has_a_row_for_each_of_its_own():
    frame = upcard.basic_chart("freebet").to_frame()
    assert frame.index.names == ["kind", "hand", "stake"]
    assert upcard.edge("freebet", frame) == pytest.approx(upcard.edge("freebet", "basic"))


def test_a_hands_values():
    frame = upcard.hand_values("ti83", "T 6", "T").to_frame()
    assert frame.loc["double"].tolist() == [pytest.approx(-0.384264236874), 0]
    assert upcard.hand_values("vegas", "A T", "5").to_frame().empty
    assert upcard.hand_values("vegas", [1, 6], 1, [5]) == upcard.hand_values(
        "vegas", "A 6", "A", "5"
    )


def test_a_hand_that_has_doubled(cli):
    once = cli("hand", "spanish", "5 6 5", "T", "--doubles", 1, "--json").json["ev"]
    plain = upcard.hand_values("spanish", "5 6 5", "T").ev
    assert once == pytest.approx({"surrender": -1, "stand": 2 * plain["stand"]})
    shown = cli("hand", "spanish max_doubles=3", "2 3 6", "6", "--doubles", 1).out.split()
    assert {"redouble", "rescue"} <= set(shown)
    twice = upcard.hand_values("spanish", "2 3 2 4", "6", doubles=2, max_doubles=3).ev
    assert twice["double"] > 0 > twice["stand"] > twice["surrender"] == -2
    stood = upcard.hand_values("vegas", "5 6 9", "6").ev["stand"]
    assert upcard.hand_values("vegas", "5 6 9", "6", doubles=1).value == pytest.approx(2 * stood)
    for doubles, cause in (2, "2 3 2 may not double again"), (3, "a card for each double"):
        with pytest.raises(upcard.BadInput, match=cause):
            upcard.hand_values("spanish", "2 3 2 4", "6", doubles=doubles)


def test_a_simulations_figures():
    result = upcard.simulate("vegas", 1e4, seed=1)
    assert result.to_frame().loc["ev"].tolist() == [result.ev, result.stderr]
    assert result.to_frame(by_count=True).empty


def test_history_is_in_dollars_and_its_text_stays_text(cli, tmp_path):
    table = tmp_path / "<b>.toml"
    table.write_text("insurance = false")
    assert cli("play", table, "--plain", stdin="bet 7.50\nstand\n" * 3).status == 0
    history = upcard.history()
    frame = history.to_frame()
    assert frame["bet"].tolist() == [7.5] * 3
    assert frame["net"].sum() == pytest.approx(sum(past.net for past in history) / 100)
    assert history.plot().axes[0].lines[0].get_ydata()[-1] == pytest.approx(frame["net"].sum())
    assert "&lt;b&gt;" in history._repr_html_()


def test_a_missing_extra_names_its_install_command(monkeypatch):
    monkeypatch.setattr(extras, "find_spec", lambda name: None)
    with pytest.raises(ImportError, match="pip install pandas"):
        upcard.basic_chart("vegas").to_frame()
    monkeypatch.delitem(sys.modules, "upcard.gym", raising=False)
    with pytest.raises(ImportError, match="pip install gymnasium"):
        __import__("upcard.gym")


def test_importing_upcard_loads_no_library():
    code = "import sys; known = {*sys.modules}; import upcard; print(*{*sys.modules} - known)"
    loaded = subprocess.check_output([sys.executable, "-c", code], text=True).split()
    assert [name for name in loaded if name.split(".")[0] not in sys.stdlib_module_names] == [
        "upcard"
    ]


def test_cards_in_a_dict_are_refused_as_only_its_keys_would_count():
    with pytest.raises(upcard.BadInput, match="as a list"):
        upcard.hand_values("single", "T 6", "T", seen={5: 4})
