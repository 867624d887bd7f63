const Sequelize = require("sequelize");
const knex = require("knex")({ client: "pg" });
const app = require("express")();

const sequelize = new Sequelize("sqlite::memory:");
const Book = sequelize.define("book", {});

app.get("/sequelize", async (req, res) => {
  await sequelize.query(req.query.text); // expect: sql-injection
  await sequelize.query("SELECT :id", { replacements: { id: req.query.id } }); // expect: clean
  await Book.findAll({ order: Sequelize.literal(req.query.order) }); // expect: sql-injection
  res.send(await Book.findOne({ where: { id: req.query.id } })); // expect: clean
  res.send(await Book.create(req.body)); // expect: clean
});

app.get("/knex", async (req, res) => {
  await knex.raw(req.query.text); // expect: sql-injection
  await knex("books").whereRaw("id = " + req.query.id); // expect: sql-injection
  await knex("books").whereRaw("id = ?", [req.query.id]); // expect: clean
  res.send(await knex("books").where({ id: req.query.id }).first()); // expect: clean
});
