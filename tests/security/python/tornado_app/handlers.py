import tornado.escape
import tornado.web


class Hello(tornado.web.RequestHandler):
    def get(self, name):
        self.write("Hello " + name)  # expect: xss
        self.write(tornado.escape.xhtml_escape(name))  # expect: clean
        self.write({"name": name})  # expect: clean
        self.redirect(self.get_argument("next"))  # expect: open-redirect

    def post(self):
        eval(self.request.body)  # expect: code-injection
