function source() { return "TAINT"; }
function sink(x) { console.log(x); }

function deep(flag) {
  let x = "safe";
  let other = "safe";
  try { if (flag == 0) return other; } finally {
  try { if (flag == 1) return other; } finally {
  try { if (flag == 2) return other; } finally { x = source();
  try { if (flag == 3) return other; } finally {
  try { if (flag == 4) return other; } finally {
  try { if (flag == 5) return source(); } finally {
  try { if (flag == 6) return other; } finally {
  try { if (flag == 7) return other; } finally {
  try { if (flag == 8) return other; } finally {
  try { if (flag == 9) return other; } finally {
  try { if (flag == 10) return other; } finally {
  try { if (flag == 11) return other; } finally {
  try { if (flag == 12) return other; } finally {
  try { if (flag == 13) return other; } finally {
  try { if (flag == 14) return other; } finally {
  try { if (flag == 15) return other; } finally {
  try { if (flag == 16) return other; } finally {
  try { if (flag == 17) return other; } finally {
  try { if (flag == 18) return other; } finally {
  try { if (flag == 19) return other; } finally {
  try { if (flag == 20) return other; } finally {
  try { if (flag == 21) return other; } finally {
  try { if (flag == 22) return other; } finally {
  try { if (flag == 23) return other; } finally {
  try { if (flag == 24) return other; } finally {
  try { if (flag == 25) return other; } finally {
  try { if (flag == 26) return other; } finally {
  try { if (flag == 27) return other; } finally {
  try { if (flag == 28) return other; } finally {
  try { if (flag == 29) return other; } finally {
  try { if (flag == 30) return other; } finally {
  try { if (flag == 31) return other; } finally {
  try { if (flag == 32) return other; } finally {
  try { if (flag == 33) return other; } finally {
  try { if (flag == 34) return other; } finally {
  try { if (flag == 35) return other; } finally {
  try { if (flag == 36) return other; } finally {
  try { if (flag == 37) return other; } finally {
  try { if (flag == 38) return other; } finally {
  try { if (flag == 39) return other; } finally {
  sink(x); // expect: flow
  sink(other); // expect: clean
  }}}}}}}}}}}}}}}}}}}}}}}}}}}}}}}}}}}}}}}}
  sink(x); // expect: flow
  return other;
}

function shallow(flag) {
  let x = "safe";
  try {
    try { if (flag) { x = source(); return; } } finally { String(flag); }
  } finally { flag = false; }
  sink(x); // expect: clean
}

sink(deep(5)); // expect: flow
deep(-1);
shallow(false);
