"""Run the app's pages in this process, with no browser."""

from streamlit.testing.v1 import AppTest

from analyst.settings import app_root

TEXT_ELEMENTS = (
    "title",
    "header",
    "subheader",
    "markdown",
    "caption",
    "text",
    "code",
    "info",
    "success",
    "warning",
    "error",
)


def open_page(name="Home", data="retailer", secrets=None, **query_params):
    """A new browser session on a page, after its first run."""
    app = AppTest.from_file(str(app_root() / "streamlit_app.py"), default_timeout=60)
    if name != "Home":
        app.switch_page(f"pages/{name.replace(' ', '_')}.py")
    app.secrets.update(secrets or {})
    app.query_params.update({"data": data} if data else {}, **query_params)
    app.run()
    assert not app.exception, app.exception
    return app


def page_text(app):
    """What a reader would see, with Markdown's escapes taken off."""
    return "\n".join(str(element.value) for kind in TEXT_ELEMENTS for element in app.get(kind)).replace("\\", "")


def labelled(widgets, label):
    [found] = [widget for widget in widgets if widget.label.replace("\\", "") == label]
    return found
