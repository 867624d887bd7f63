//! The routes of each web framework, with their steps in order.

use crate::project::{Project, hornbeam};

const RULES: &str = r#"
.decl shown(method: symbol, path: symbol, index: number, name: symbol)
.output shown
shown(method, path, index, name) :- route(at, method, path), route_step(at, path, index, _, name).
shown(method, path, 99, name) :- route(at, method, path), route_handler(at, handler), function(handler, name, _, _, _).
"#;

/// Each route as its method, path, steps and handler.
fn routes(files: &[(&str, &str)]) -> Vec<String> {
    let project = Project::new(&[files, &[("routes.dl", RULES)]].concat());
    let output = hornbeam(project.folder.path(), &["query", "routes.dl", "--format", "csv"]);
    let mut routes: Vec<(String, Vec<String>)> = Vec::new();
    for row in csv::Reader::from_reader(output.stdout.as_slice()).records().map(Result::unwrap) {
        let route = format!("{} {}", &row[0], &row[1]);
        if routes.last().is_none_or(|(last, _)| *last != route) {
            routes.push((route, Vec::new()));
        }
        routes.last_mut().unwrap().1.push(row[3].rsplit('.').next().unwrap().to_owned());
    }
    routes.into_iter().map(|(route, steps)| format!("{route}: {}", steps.join(" "))).collect()
}

const EXPRESS: [(&str, &str); 3] = [
    (
        "app.js",
        r#"const express = require("express"), { login, audit } = require("./checks");
        const app = express();
        app.get("/health", function health(a, b) {});
        app.use(audit);
        app.use("/admin", login, require("./admin"));
        app.get("port");
        app.route("/items").get(function list(a, b) {}).post([login], function add(a, b) {});"#,
    ),
    (
        "admin.js",
        r#"const router = require("express").Router();
        function remove(a, b) {}
        router.delete("/users/:id", limit(5), remove);
        module.exports = router;"#,
    ),
    ("checks.js", "exports.login = () => {}; exports.audit = () => {};"),
];

#[test]
fn express_has_earlier_middleware_and_mounted_routers() {
    assert_eq!(
        routes(&EXPRESS),
        [
            "DELETE /admin/users/:id: audit login limit remove",
            "GET /health: health",
            "GET /items: audit list",
            "POST /items: audit login add"
        ]
    );
}

#[test]
fn the_example_lists_routes_without_authentication() {
    let rules = include_str!("../../examples/rules/route_without_authentication.dl");
    let project = Project::new(&[&EXPRESS[..], &[("open.dl", rules)]].concat());
    assert_eq!(Vec::from_iter(project.query("open.dl", &["method", "path"])), ["GET /health", "GET /items"]);
}

#[test]
fn koa_and_fastify() {
    let koa = r#"const Koa = require("koa"), Router = require("@koa/router");
        const app = new Koa(), router = new Router({ prefix: "/v1" });
        function session() {}
        router.put("/a", function save(ctx) {});
        app.use(session).use(router.routes());"#;
    let fastify = r#"const app = require("fastify")();
        function verify() {} function check() {}
        app.register(async (api) => {
            api.addHook("onRequest", verify);
            api.get("/b", { preHandler: check }, function read() {});
        }, { prefix: "/v2" });
        app.route({ method: "POST", url: "/c", handler: function write() {} });"#;
    assert_eq!(
        routes(&[("koa.js", koa), ("fastify.js", fastify)]),
        ["GET /v2/b: verify check read", "POST /c: write", "PUT /v1/a: session save"]
    );
}

#[test]
fn annotated_controllers() {
    let spring = r#"import org.springframework.web.bind.annotation.*;
        @RequestMapping(Shop.BASE) class Shop {
            static final String BASE = "/shop";
            @Secured("ADMIN")
            @PostMapping("orders") void order() {}
            @RequestMapping(path = "/find", method = RequestMethod.GET) void find() {}
        }"#;
    let jaxrs = r#"import jakarta.ws.rs.*; @Path("/books") class Books { @DELETE @Path("{id}") void drop() {} }"#;
    let servlet = r#"import javax.servlet.http.HttpServlet;
        @WebServlet("/old") class Old extends HttpServlet { void doPut() {} }"#;
    let nest = r#"import { Controller, Patch, UseGuards } from "@nestjs/common";
        @Controller("cats") class Cats { @UseGuards(AuthGuard("jwt")) @Patch(":id") rename() {} }"#;
    assert_eq!(
        routes(&[("Shop.java", spring), ("Books.java", jaxrs), ("Old.java", servlet), ("cats.ts", nest)]),
        [
            "DELETE /books/{id}: drop",
            "GET /shop/find: find",
            "PATCH /cats/:id: AuthGuard rename",
            "POST /shop/orders: Secured order",
            "PUT /old: doPut"
        ]
    );
}

#[test]
fn flask_fastapi_and_django() {
    let flask = "from flask import Flask, Blueprint\nfrom flask_login import login_required\n\
        app = Flask(__name__)\nblog = Blueprint('blog', __name__, url_prefix='/blog')\n\
        @blog.before_request\ndef load(): pass\n\
        @blog.route('/new', methods=['POST'])\n@login_required\ndef create(): pass\n\
        app.register_blueprint(blog)\n";
    let fastapi = "from fastapi import FastAPI, APIRouter, Depends\n\
        def token(): pass\ndef user(): pass\n\
        api = FastAPI()\nitems = APIRouter(prefix='/items')\n\
        @items.get('/{id}')\ndef read(id: int, who=Depends(user)): pass\n\
        api.include_router(items, prefix='/v1', dependencies=[Depends(token)])\n";
    let root = "from django.urls import include, path\nurlpatterns = [path('polls/', include('polls.urls'))]\n";
    let urls = "from django.urls import path\nfrom . import views\nurlpatterns = [path('vote/', views.vote)]\n";
    let views = "from django.contrib.auth.decorators import login_required\n@login_required\ndef vote(request): pass\n";
    assert_eq!(
        routes(&[
            ("site.py", flask),
            ("api.py", fastapi),
            ("urls.py", root),
            ("polls/__init__.py", ""),
            ("polls/urls.py", urls),
            ("polls/views.py", views)
        ]),
        [
            "ANY /polls/vote/: login_required vote",
            "GET /v1/items/{id}: token user read",
            "POST /blog/new: load login_required create"
        ]
    );
}
