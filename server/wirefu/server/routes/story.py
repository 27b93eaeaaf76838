"""A seat's way to the whole story: its scenes, a search, and the screenplay."""

from aiohttp import web

routes = web.RouteTableDef()
