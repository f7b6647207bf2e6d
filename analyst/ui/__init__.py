"""The Streamlit app: what every page shares, and each screen's parts."""

from analyst.collector import collect_less_often

collect_less_often()  # here, because a deep link skips `streamlit_app.py`
