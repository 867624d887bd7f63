const { promisify } = require("node:util");

function source() { return "TAINT"; }
function sanitize(x) { return "safe"; }
function sink(x) { console.log(x); }

async function refuse(reason) { throw new Error(reason); }
async function* pages(text) { yield text; }
function lookup(key, done) { setImmediate(done, null, key); }

async function main() {
  sink(await Promise.reject(source()).catch((reason) => reason)); // expect: flow
  sink(await Promise.reject(source()).catch(() => "recovered")); // expect: clean
  try {
    await refuse(source());
  } catch (error) {
    sink(error.message); // expect: flow
  }
  await new Promise((resolve, reject) => reject(source())).then(null, (reason) => {
    sink(reason); // expect: flow
  });
  sink(await Promise.resolve(source()).catch(() => "x").finally(() => "y")); // expect: flow
  sink(await Promise.resolve("a").finally(() => source())); // expect: clean
  sink(await Promise.resolve(source()).then(sanitize)); // expect: clean
  sink(await Promise.race([Promise.resolve(source())])); // expect: flow
  const [settled] = await Promise.allSettled([Promise.resolve(source())]);
  sink(settled.value); // expect: flow
  sink(settled.status); // expect: clean
  const rows = await Promise.all([source()].map(async (name) => ({ name, kind: "user" })));
  sink(rows[0].name); // expect: flow
  sink(rows[0].kind); // expect: clean
  for await (const page of pages(source())) sink(page); // expect: flow
  sink(await promisify(lookup)(source())); // expect: flow
}

main();
