"""The gate before every request: known hosts, this site's own pages, and access links."""

from ipaddress import ip_address
from urllib.parse import urlsplit

from starlette.datastructures import MutableHeaders
from starlette.requests import HTTPConnection
from starlette.responses import PlainTextResponse, RedirectResponse, Response
from starlette.types import ASGIApp, Message, Receive, Scope, Send
from starlette.websockets import WebSocketClose

from varide_core.project.people import new_secret
from varide_core.ui.server import cookie_name, people

JOIN_PATH = "/join"
_A_YEAR = 365 * 24 * 3600
_NO_ACCESS = "VarIDE: open your personal access link, or ask this server's owner for a new one."
# Nothing on a page may load from, or send to, any other site.
_POLICY = (
    "default-src 'self' 'unsafe-inline' 'unsafe-eval' blob: data:; "
    "frame-ancestors 'none'; form-action 'self'"
)


def access_link(server: str, secret: str) -> str:
    return f"{server.rstrip('/')}{JOIN_PATH}?key={secret}"


def is_loopback(host: str | None) -> bool:
    try:
        return host == "localhost" or ip_address(host or "").is_loopback
    except ValueError:
        return False


def _with_cookie(response: Response, request: HTTPConnection, secret: str) -> Response:
    secure = "https" in (request.url.scheme, request.headers.get("x-forwarded-proto"))
    response.set_cookie(cookie_name(), secret, _A_YEAR, httponly=True, secure=secure)
    return response


def _refusal(request: HTTPConnection) -> Response | None:
    host, origin = request.headers.get("host", ""), request.headers.get("origin")
    try:
        hostname, foreign = (
            urlsplit(f"//{host}").hostname,
            origin and urlsplit(origin).netloc != host,
        )
    except ValueError:
        hostname, foreign = None, True
    if foreign:
        return PlainTextResponse("VarIDE answers its own pages only.", 403)
    if not people().by_link:
        return (
            None if is_loopback(hostname) else PlainTextResponse("Open VarIDE at localhost.", 403)
        )
    if request.scope["path"] == JOIN_PATH:
        if people().find(secret := request.query_params.get("key", "")):
            return _with_cookie(RedirectResponse("/", 303), request, secret)
    elif people().find(request.cookies.get(cookie_name(), "")):
        return None
    return PlainTextResponse(_NO_ACCESS, 401)


class Guard:
    def __init__(self, app: ASGIApp) -> None:
        self.app = app

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        if scope["type"] == "lifespan":
            return await self.app(scope, receive, send)
        request = HTTPConnection(scope)
        if refusal := _refusal(request):
            answer = refusal if scope["type"] == "http" else WebSocketClose(1008)
            return await answer(scope, receive, send)

        async def receive_while_allowed() -> Message:
            message = await receive()
            # A page's socket outlives the link that opened it.
            if message["type"] == "websocket.receive" and _refusal(request):
                await send({"type": "websocket.close", "code": 1008})
                return {"type": "websocket.disconnect", "code": 1008}
            return message

        async def send_with_headers(message: Message) -> None:
            if message["type"] == "http.response.start":
                headers = MutableHeaders(scope=message)
                headers["content-security-policy"] = _POLICY
                headers["referrer-policy"] = "same-origin"
                is_page = headers.get("content-type", "").startswith("text/html")
                if is_page and cookie_name() not in request.cookies:
                    issued = _with_cookie(Response(), request, new_secret())
                    headers.append("set-cookie", issued.headers["set-cookie"])
            await send(message)

        return await self.app(scope, receive_while_allowed, send_with_headers)
