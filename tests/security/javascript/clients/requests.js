const axios = require("axios");
const got = require("got");
const https = require("https");
const needle = require("needle");
const nodeFetch = require("node-fetch");
const puppeteer = require("puppeteer");
const request = require("request");
const superagent = require("superagent");
const undici = require("undici");
const app = require("express")();

app.get("/preview", async (req, res) => {
  const { url, id } = req.query;
  await fetch(url); // expect: request-forgery
  await nodeFetch(`https://${url}/status`); // expect: request-forgery
  await axios.get(url); // expect: request-forgery
  await axios({ url }); // expect: request-forgery
  await axios.create().post(url); // expect: request-forgery
  await got(url); // expect: request-forgery
  await needle("get", url); // expect: request-forgery
  await superagent.get(url); // expect: request-forgery
  await undici.request(url); // expect: request-forgery
  request({ uri: url }); // expect: request-forgery
  https.get({ hostname: url }); // expect: request-forgery
  const page = await (await puppeteer.launch()).newPage();
  await page.goto(url); // expect: request-forgery

  await fetch(`https://api.example.com/items/${id}`); // expect: clean
  await axios({ url: "https://api.example.com", data: id }); // expect: clean
  const search = new URL("https://api.example.com/items");
  search.searchParams.set("id", id);
  await fetch(search.toString()); // expect: clean
  https.get({ hostname: "api.example.com", path: id }); // expect: clean
  res.send((await axios.post("https://api.example.com", { id })).data); // expect: clean
});
