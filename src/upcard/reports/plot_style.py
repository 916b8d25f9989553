"""The colours and titles that the plots share."""

from matplotlib.axes import Axes

GREEN, RED, BLUE, GOLD, GREY = "#1f7a4d", "#c0453a", "#2f5f98", "#c98a12", "#5b636a"


def put_title(axes: Axes, text: str) -> None:
    axes.set_title(text, loc="left", size=11, weight="bold", parse_math=False)
