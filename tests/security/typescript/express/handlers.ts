import { Request, Response } from "express";
import * as crypto from "node:crypto";
import { execSync, execFileSync } from "node:child_process";
import { readFile } from "node:fs/promises";
import path from "node:path";
import axios from "axios";
import { Client, EqualityFilter } from "ldapts";
import { parseXml } from "libxmljs2";
import { Model } from "mongoose";
import { unserialize } from "node-serialize";
import pug from "pug";
import xpath from "xpath";

export async function tools(q: Request, s: Response, users: Model<unknown>, directory: Client) {
  const text = q.query.text as string;
  execSync(`grep ${text} log`); // expect: command-injection
  execFileSync("grep", [text, "log"]); // expect: clean
  eval(text); // expect: code-injection
  eval(`${Number(text)} + 1`); // expect: clean
  await readFile(path.join("/srv", text)); // expect: path-traversal
  await readFile(path.join("/srv", path.basename(text))); // expect: clean
  await axios.get(text); // expect: request-forgery
  await axios.get(`https://api.example.com/${text}`); // expect: clean
  await users.findOne({ name: q.body.name }); // expect: nosql-injection
  await users.findOne({ name: q.params.name }); // expect: clean
  await directory.search("o=shop", { filter: `(cn=${text})` }); // expect: ldap-injection
  await directory.search("o=shop", { filter: new EqualityFilter({ attribute: "cn", value: text }) }); // expect: clean
  parseXml(text, { noent: true }); // expect: xxe
  const tree = parseXml(text, { noent: false }); // expect: clean
  xpath.select(`//a[@id='${text}']`, tree); // expect: xpath-injection
  xpath.select(`//a[${parseInt(text)}]`, tree); // expect: clean
  unserialize(text); // expect: unsafe-deserialization
  JSON.parse(text); // expect: clean
  pug.render(text); // expect: template-injection
  pug.render("p= text", { text }); // expect: clean
}

export function answers(q: Request<{ name: string }>, s: Response) {
  s.send(`<p>${q.params.name}</p>`); // expect: xss
  s.send(`<p>${encodeURIComponent(q.params.name)}</p>`); // expect: clean
  s.redirect(q.params.name); // expect: open-redirect
  s.redirect(`/users/${q.params.name}`); // expect: clean
  s.set(q.params.name, "1"); // expect: header-injection
  s.set("X-Name", q.params.name); // expect: clean
  q.session.user = q.params.name; // expect: trust-boundary
  q.session.user = "guest"; // expect: clean
}

export function secrets(s: Response, key: Buffer) {
  const drawn = Math.random().toString(36); // expect: weak-randomness
  s.cookie("sid", drawn, { secure: true });
  s.cookie("sid", crypto.randomUUID()); // expect: insecure-cookie
  s.cookie("sid", crypto.randomUUID(), { secure: true }); // expect: clean
  s.json({ delay: Math.random() }); // expect: clean
  crypto.createHash("sha1"); // expect: weak-hash
  crypto.createHash("sha512"); // expect: clean
  crypto.createCipheriv("rc4", key, null); // expect: weak-cipher
  crypto.createCipheriv("aes-256-gcm", key, crypto.randomBytes(12)); // expect: clean
}
