const Koa = require('koa');
const Router = require('@koa/router');
const { Pool } = require('pg');

const pool = new Pool();
const router = new Router();

async function byThrow(ctx, next) {
  if (!/^[0-9]+$/.test(ctx.params.id)) ctx.throw(400);
  await next();
}

async function byStatus(ctx, next) {
  if (!/^[0-9]+$/.test(ctx.query.id)) {
    ctx.status = 400;
    return;
  }
  return next();
}

async function byAssert(ctx, next) {
  ctx.assert(/^[0-9]+$/.test(ctx.request.body.id), 400);
  await next();
}

async function goesOn(ctx, next) {
  if (!/^[0-9]+$/.test(ctx.params.id)) ctx.status = 400;
  await next();
}

async function tooLate(ctx, next) {
  await next();
  if (!/^[0-9]+$/.test(ctx.params.id)) ctx.throw(400);
}

router.get('/a/:id', byThrow, async (ctx) => {
  await pool.query('SELECT ' + ctx.params.id); // expect: clean
  await pool.query('SELECT ' + ctx.query.id); // expect: sql-injection
});
router.get('/b', byStatus, (ctx) => pool.query('SELECT ' + ctx.query.id)); // expect: clean
router.post('/c', byAssert, (ctx) => pool.query('SELECT ' + ctx.request.body.id)); // expect: clean
router.get('/d/:id', goesOn, (ctx) => pool.query('SELECT ' + ctx.params.id)); // expect: sql-injection
router.get('/e/:id', tooLate, (ctx) => pool.query('SELECT ' + ctx.params.id)); // expect: sql-injection

router.get('/f', (ctx) => {
  const { id, other } = ctx.query;
  pool.query('SELECT ' + id); // expect: sql-injection
  ctx.assert(id && /^[0-9]+$/.test(id), 400);
  console.assert(/^[0-9]+$/.test(other));
  pool.query('SELECT ' + id); // expect: clean
  pool.query('SELECT ' + other); // expect: sql-injection
});

new Koa().use(router.routes());
