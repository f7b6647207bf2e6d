"""Vega-Lite as an image file. Run as a module, it is the child process that draws one."""

import base64
import sys
from typing import Any, Literal

from analyst.engines.cells import read_message, send_message

Ending = Literal["png", "svg"]


def render(spec: dict[str, Any], ending: Ending) -> bytes:
    import vl_convert

    if ending == "png":
        return vl_convert.vegalite_to_png(spec, scale=2, allowed_base_urls=[])
    return vl_convert.vegalite_to_svg(spec, allowed_base_urls=[]).encode()


if __name__ == "__main__":
    request = read_message(sys.stdin.buffer.read())
    send_message({})
    send_message({"image": base64.b64encode(render(request["spec"], request["ending"])).decode()}, request["max_bytes"])
