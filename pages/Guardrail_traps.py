from analyst.ui.frame.shell import screen
from analyst.ui.screens import traps

with screen("Guardrail traps") as visit:
    traps.draw(visit)
