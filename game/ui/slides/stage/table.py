"""Each rule set's own panels."""

from collections.abc import Callable, Mapping, Sequence

from game.ui.slides.bouts import finisher, highroll, tempo
from game.ui.slides.bouts.causes import CausePanels
from game.ui.slides.slide import Panel
from game.ui.slides.stage.rows import rows_panels
from game.ui.slides.take_scene import TakeScene

# By rule set. Each is asked every frame, and its panels follow those that all side views share.
OWN_PANELS: Mapping[str, Callable[[TakeScene], Sequence[Panel]]] = {
    "rows": rows_panels,
    "highroll": CausePanels(highroll.causes),
    "finisher": CausePanels(finisher.causes),
    "tempo": CausePanels(tempo.causes),
}
