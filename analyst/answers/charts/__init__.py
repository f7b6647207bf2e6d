"""Draw a Chart as a Vega-Lite specification."""
