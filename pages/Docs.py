from analyst.ui import docs
from analyst.ui.shell import screen

with screen("Docs", needs_data=False) as visit:
    docs.draw()
