"""Business Analyst. Start it with `make run`, `analyst app` or `streamlit run streamlit_app.py`."""

from analyst.ui.navigation import navigation

navigation().run()
