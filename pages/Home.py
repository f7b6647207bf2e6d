from analyst.ui.frame.shell import screen
from analyst.ui.screens import home

with screen("Home", needs_data=False) as visit:
    home.draw(visit)
