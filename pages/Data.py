from analyst.ui.frame.shell import screen
from analyst.ui.screens.data.screen import draw_overview, draw_sections, draw_upload

with screen("Data", needs_data=False) as visit:
    draw_upload(visit)
    if not visit.failure:
        draw_overview(visit)
        draw_sections(visit)
