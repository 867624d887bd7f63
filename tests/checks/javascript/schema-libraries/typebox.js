const { Type } = require('@sinclair/typebox');
const { Value } = require('@sinclair/typebox/value');
const db = require('mysql').createConnection({});
const server = require('fastify')();

const Order = Type.Object({
  size: Type.Optional(Type.Integer()),
  sort: Type.Union([Type.Literal('a'), Type.Literal('b')]),
  code: Type.String({ pattern: '^[a-z]+$' }),
  key: Type.String({ format: 'uuid' }),
  counts: Type.Array(Type.Number(), { maxItems: 9 }),
  either: Type.Union([Type.Number(), Type.String()]),
  note: Type.String({ maxLength: 80 }),
});

server.post('/by-schema', { schema: { body: Order } }, async (request) => {
  db.query('select ' + request.body.size); // expect: clean
  db.query('select ' + request.body.sort); // expect: clean
  db.query('select ' + request.body.code); // expect: clean
  db.query('select ' + request.body.key); // expect: clean
  db.query('select ' + request.body.counts[0]); // expect: clean
  db.query('select ' + request.body.either); // expect: sql-injection
  db.query('select ' + request.body.note); // expect: sql-injection
  db.query('select ' + request.query.size); // expect: sql-injection
});

server.post('/by-value', async (request) => {
  if (Value.Check(Order, request.body)) db.query('select ' + request.body.sort); // expect: clean
  db.query('select ' + request.body.sort); // expect: sql-injection
  Value.Assert(Order, request.body);
  db.query('select ' + request.body.sort); // expect: clean
  db.query('select ' + request.body.note); // expect: sql-injection
});

server.post('/parsed', async (request) => {
  const order = Value.Parse(Order, request.body);
  db.query('select ' + order.size); // expect: clean
  db.query('select ' + order.note); // expect: sql-injection
});
