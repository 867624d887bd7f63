from pyramid.httpexceptions import HTTPFound
from pyramid.response import Response
from pyramid.view import view_config


@view_config(route_name="hello")
def hello(request):
    name = request.params["name"]
    HTTPFound(location=name)  # expect: open-redirect
    HTTPFound(location=request.route_url("hello", name=name))  # expect: clean
    return Response("Hello " + name)  # expect: xss
