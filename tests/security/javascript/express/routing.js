import express, { Router } from "express";

const router = Router();
const greet = (q, s) => s.send(q.query.a); // expect: xss
const wave = (q, s) => s.send(q.cookies.b); // expect: xss

router.get("/list", [(q, s, next) => next(), greet]);
router.route("/item").get(wave).post(({ body }, s) => s.send(body.c)); // expect: xss
router.param("id", (q, s, next, id) => s.send(id)); // expect: xss

express()
  .use(router)
  .use((error, q, s, next) => {
    s.send("Failed: " + q.path); // expect: xss
    s.send("Failed: " + error.message); // expect: clean
  });
