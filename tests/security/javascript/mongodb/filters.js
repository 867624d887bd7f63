const { MongoClient, ObjectId } = require("mongodb");
const mongoose = require("mongoose");
const sanitize = require("mongo-sanitize");
const app = require("express")();

const accounts = new MongoClient("").db("shop").collection("accounts");
const Member = mongoose.model("Member", new mongoose.Schema({}));

app.post("/members/:name", async (req, res) => {
  await accounts.findOne({ name: req.body.name }); // expect: nosql-injection
  await accounts.find(req.query).toArray(); // expect: nosql-injection
  await accounts.find({ $where: `this.name == '${req.params.name}'` }); // expect: nosql-injection
  await Member.findOne({ $or: [{ name: req.body.name }, { admin: true }] }); // expect: nosql-injection
  await Member.deleteMany({ name: req.query.name }); // expect: nosql-injection
  await req.models.Guest.findOne({ name: req.body.name }); // expect: nosql-injection

  await req.models.Guest.findOne({ where: { name: req.body.name } }); // expect: clean
  await accounts.findOne({ name: req.params.name }); // expect: clean
  await accounts.findOne({ name: { $eq: req.body.name } }); // expect: clean
  await accounts.findOne({ name: String(req.body.name) }); // expect: clean
  await accounts.findOne({ name: sanitize(req.body.name) }); // expect: clean
  await accounts.findOne({ _id: new ObjectId(req.body.id) }); // expect: clean
  await accounts.updateOne({ admin: true }, { $set: { name: req.body.name } }); // expect: clean
  if (typeof req.body.mail === "string") await Member.findOne({ mail: req.body.mail }); // expect: clean
  res.send(await new Member(req.body).save()); // expect: clean
});
