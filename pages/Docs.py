from analyst.ui.frame.shell import screen
from analyst.ui.screens import docs

with screen("Docs", needs_data=False) as visit:
    docs.draw()
