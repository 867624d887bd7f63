from sanic import Sanic, response

app = Sanic("greeter")


@app.route("/hello")
async def hello(request):
    name = request.args.get("name")
    if request.args.get("plain"):
        return response.text(name)  # expect: clean
    return response.html("Hello " + name)  # expect: xss
