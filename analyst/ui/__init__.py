"""The Streamlit app: what every page shares, and each screen's parts."""
