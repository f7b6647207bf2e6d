from analyst.ui.frame.shell import screen
from analyst.ui.screens import replay

with screen("Replay", needs_data=False) as visit:
    replay.draw(visit)
