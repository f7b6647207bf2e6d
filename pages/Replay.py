from analyst.ui import replay
from analyst.ui.shell import screen

with screen("Replay", needs_data=False) as visit:
    replay.draw(visit)
