"""Between HTTP and the API: reading a request's body, and writing a reply."""

import asyncio

from starlette.exceptions import HTTPException
from starlette.requests import ClientDisconnect, Request
from starlette.responses import Response, StreamingResponse

from upcard.system.files import MAX_FILE_BYTES
from upcard.web.api.messages import Reply, refusal

MAX_BYTES = 4096
MAX_UPLOAD_BYTES = 2 * MAX_FILE_BYTES  # room for a user's file, as base64

_PATIENCE = 5  # seconds for a body to arrive


def body_limit(request: Request) -> int:
    """The most bytes that this request's body may have."""
    return MAX_UPLOAD_BYTES if request.scope["path"] == "/api/journal/import" else MAX_BYTES


def too_large(limit: int) -> str:
    return f"That request is too large: the limit is {limit:,} bytes."


async def body_of(request: Request) -> bytes:
    body, limit = b"", body_limit(request)
    try:
        async with asyncio.timeout(_PATIENCE):
            async for chunk in request.stream():  # a chunked body states no length
                body += chunk
                if len(body) > limit:
                    raise HTTPException(413, too_large(limit))
    except (TimeoutError, ClientDisconnect):
        raise HTTPException(408, "The request did not arrive whole.") from None
    return body


def response_for(reply: Reply) -> Response:
    saved_as = {"Content-Disposition": f'attachment; filename="{reply.filename}"'}
    headers = saved_as if reply.filename else None
    if isinstance(reply.body, bytes):
        return Response(reply.body, reply.status, headers, reply.media_type)
    return StreamingResponse(reply.body, reply.status, headers, reply.media_type)


def refused(status: int, message: str) -> Response:
    return response_for(refusal(status, message))
