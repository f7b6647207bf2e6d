"""One module a tool. Each is named after its tool and defines `TOOL`."""
