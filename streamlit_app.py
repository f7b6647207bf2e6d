"""Business Analyst. Start it with `make run`, `analyst app` or `streamlit run streamlit_app.py`."""

from analyst.ui.screens import navigation

navigation().run()
