from aiohttp import web

routes = web.RouteTableDef()


@routes.get("/hello/{name}")
async def hello(request):
    name = request.match_info["name"]
    web.Response(text=name)  # expect: clean
    return web.Response(text=name, content_type="text/html")  # expect: xss


async def leave(request):
    form = await request.post()
    raise web.HTTPFound(form["next"])  # expect: open-redirect


def add_routes(app):
    app.router.add_post("/leave", leave)
