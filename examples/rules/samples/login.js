function describe(user, secret) {
  return `${user}:${secret}`;
}

export function login(user, password) {
  console.log(describe(user, password)); // expect: secret-in-log
  console.log(describe(user, mask(password))); // expect: clean
}
