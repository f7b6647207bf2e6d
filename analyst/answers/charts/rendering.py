"""Vega-Lite as an image file. Run as a module, it is the child process that draws them."""

import base64
import sys
from typing import Any, Literal

from analyst.engines.cells import read_message, send_message

Ending = Literal["png", "svg"]

# One character that XML forbids makes vl-convert abort the whole process. A control character gets Unicode's picture of
# it, so that two names which differ only there stay two.
_FIT_FOR_XML = {code: ord("\N{SYMBOL FOR NULL}") + code for code in range(0x20) if chr(code) not in "\t\n\r"}
_FIT_FOR_XML |= dict.fromkeys([*range(0xD800, 0xE000), 0xFFFE, 0xFFFF], ord("\N{REPLACEMENT CHARACTER}"))


def render(spec: dict[str, Any], ending: Ending) -> bytes:
    import vl_convert

    if ending == "png":
        return vl_convert.vegalite_to_png(_drawable(spec), scale=2, allowed_base_urls=[])
    return vl_convert.vegalite_to_svg(_drawable(spec), allowed_base_urls=[]).encode()


def _drawable(part: Any) -> Any:
    if isinstance(part, dict):
        return {key: _drawable(value) for key, value in part.items()}
    if isinstance(part, list | tuple):
        return list(map(_drawable, part))
    return part.translate(_FIT_FOR_XML) if isinstance(part, str) else part


if __name__ == "__main__":
    request = read_message(sys.stdin.buffer.read())
    send_message({})
    for spec in request["specs"]:
        send_message({"image": base64.b64encode(render(spec, request["ending"])).decode()}, request["max_bytes"])
