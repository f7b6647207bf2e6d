from analyst.ui import ask
from analyst.ui.shell import screen

with screen("Ask") as visit:
    ask.draw(visit)
