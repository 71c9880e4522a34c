"""The class of our figures. Importing this loads matplotlib."""

import io

from matplotlib.figure import Figure


class Chart(Figure):
    """It shows itself in a notebook, which a figure otherwise does only once pyplot is loaded."""

    def _repr_png_(self) -> bytes:
        picture = io.BytesIO()
        self.savefig(picture, format="png", dpi=120)
        return picture.getvalue()
