"""A pack in the browser: read, explain, edit, review and train. It needs the extra `serve`."""

from rulener.workbench.app import Server, create_app

__all__ = ["Server", "create_app"]
