from bottle import redirect, request, route, static_file, template


@route("/hello/<name>")
def hello(name):
    template("Hello " + name)  # expect: template-injection
    template("Hello {{name}}", name=name)  # expect: clean
    static_file(name, root="public")  # expect: clean
    redirect(request.query.next)  # expect: open-redirect
    return "Hello " + name  # expect: xss
