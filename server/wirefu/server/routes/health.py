"""For whatever watches over the server."""

from aiohttp import web

routes = web.RouteTableDef()


@routes.get("/healthz")
async def alive(request: web.Request) -> web.Response:
    return web.Response(text="ok\n")
