"""The page's API, as plain functions: a request in, data out.

The server listens for them over HTTP, and the static site calls them in the browser.
"""

from upcard.web.api.dispatch import Api
from upcard.web.api.messages import Pending, Reply, Request
from upcard.web.api.routes import ROUTES

__all__ = ["ROUTES", "Api", "Pending", "Reply", "Request"]
