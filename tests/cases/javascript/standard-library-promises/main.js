function source() { return "TAINT"; }
function sink(x) { console.log(x); }

async function main() {
  sink(await Promise.race([Promise.resolve(source())])); // expect: flow
  sink((await Promise.allSettled([source()]))[0].value); // expect: flow
  sink(await Promise.resolve(source()).finally(() => "ignored")); // expect: flow
  sink(await Promise.resolve("safe").finally(() => source())); // expect: clean

  sink(await Promise.reject(source()).catch((reason) => reason)); // expect: flow
  sink(await Promise.reject(source()).catch(() => "recovered")); // expect: clean
  sink(await Promise.reject("safe").catch(() => source())); // expect: flow
  const failed = new Promise((resolve, reject) => reject(new Error(source())));
  sink(await failed.then(() => "done").catch((error) => error.message)); // expect: flow
  sink(await failed.then(() => "done", (error) => error.message)); // expect: flow
  sink((await Promise.allSettled([failed]))[0].reason.message); // expect: flow
  sink(await Promise.all([failed]).catch((error) => error.message)); // expect: flow
  const either = (fails) => (fails ? Promise.reject("safe") : Promise.resolve(source()));
  await either(true).catch((reason) => {
    sink(reason); // expect: clean
  });
  try {
    await Promise.reject(source());
  } catch (reason) {
    sink(reason); // expect: flow
  }
  const throwing = async () => { throw source(); };
  sink(await throwing().catch((reason) => reason)); // expect: flow
}

main();
