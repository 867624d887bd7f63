const yup = require('yup');
const { object, number } = require('yup');
const db = require('mysql').createConnection({});
const app = require('express')();

const order = yup.object().shape({
  sort: yup.string().oneOf(['a', 'b']).required(),
  size: yup.number().typeError('no number').moreThan(0),
  code: yup.string().matches(/^[a-z]+$/).notOneOf(['admin']),
  note: yup.string().max(80),
  due: yup.date(),
  either: yup.number().when('note', () => yup.string()),
});

app.post('/result', async (req, res) => {
  const data = await order.validate(req.body, { abortEarly: false });
  db.query('select ' + data.sort); // expect: clean
  db.query('select ' + data.size); // expect: clean
  db.query('select ' + data.code); // expect: clean
  db.query('select ' + data.note); // expect: sql-injection
  db.query('select ' + data.either); // expect: sql-injection
  // A date is read from any text that has one in it.
  db.query('select ' + req.body.due); // expect: sql-injection
});

app.post('/not-awaited', (req, res) => {
  order.validate(req.body);
  db.query('select ' + req.body.sort); // expect: sql-injection
});

app.post('/by-import', (req, res) => {
  object({ id: number() }).validateSync(req.body);
  db.query('select ' + req.body.id); // expect: clean
});

app.post('/verdict', async (req, res) => {
  if (order.isValidSync(req.body)) db.query('select ' + req.body.sort); // expect: clean
  if (await order.isValid(req.body)) db.query('select ' + req.body.sort); // expect: clean
  if (order.isValid(req.body)) db.query('select ' + req.body.sort); // expect: sql-injection
});
