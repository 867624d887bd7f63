const { Pool } = require("pg");
const mysql = require("mysql2/promise");
const sqlite3 = require("sqlite3").verbose();
const Database = require("better-sqlite3");
const mssql = require("mssql");
const SQL = require("sql-template-strings");
const app = require("express")();

const pool = new Pool();
const shop = mysql.createPool({});
const notes = new sqlite3.Database("notes.db");
const cache = new Database("cache.db");

app.get("/pg", async (req, res) => {
  const client = await pool.connect();
  await client.query(req.query.text); // expect: sql-injection
  await pool.query({ text: req.query.text }); // expect: sql-injection
  await pool.query({ text: "SELECT $1", values: [req.query.id] }); // expect: clean
  await pool.query(SQL`SELECT * FROM t WHERE id = ${req.query.id}`); // expect: clean
  const { rows } = await pool.query("SELECT name FROM t WHERE id = $1", [req.query.id]); // expect: clean
  res.send(rows[0].name); // expect: clean
});

app.get("/mysql", async (req, res) => {
  await shop.execute("CALL find('" + req.query.id + "')"); // expect: sql-injection
  await shop.query("SELECT * FROM t WHERE id = " + shop.escape(req.query.id)); // expect: clean
  await shop.query(mysql.format("SELECT * FROM t WHERE id = ?", [req.query.id])); // expect: clean
});

app.get("/sqlite", (req, res) => {
  notes.all(req.query.text, () => {}); // expect: sql-injection
  notes.get("SELECT * FROM t WHERE id = ?", req.query.id, (error, row) => res.send(row.name)); // expect: clean
  cache.prepare(req.query.text).all(); // expect: sql-injection
  res.send(cache.prepare("SELECT * FROM t WHERE id = ?").all(req.query.id)); // expect: clean
});

app.get("/mssql", async (req, res) => {
  const connection = await mssql.connect("");
  await connection.request().query(req.query.text); // expect: sql-injection
  await connection.request().input("id", req.query.id).query("SELECT @id"); // expect: clean
  await mssql.query`SELECT * FROM t WHERE id = ${req.query.id}`; // expect: clean
});

app.get("/unknown", (req, res) => {
  req.store.query(`SELECT * FROM t WHERE id = ${req.query.id}`); // expect: sql-injection
  req.index.query(`title:${req.query.id}`); // expect: clean
});
