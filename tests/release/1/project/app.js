import express from "express";
import { save } from "./store";

express().get("/", (request) => {
  eval(request.query.code);
  save(request.query.note);
});
