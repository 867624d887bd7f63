const crypto = require("crypto");
const https = require("https");
const jwt = require("jsonwebtoken");
const cors = require("cors");
const nunjucks = require("nunjucks");
const app = require("express")();

new https.Agent({ rejectUnauthorized: false }); // expect: disabled-certificate-check
new https.Agent({ checkServerIdentity: () => undefined }); // expect: disabled-certificate-check
new https.Agent({ checkServerIdentity: (host, peer) => compare(host, peer) }); // expect: clean
process.env.NODE_TLS_REJECT_UNAUTHORIZED = "0"; // expect: disabled-certificate-check
function agent(options) {
  if (options.ignoreTls) return new https.Agent({ rejectUnauthorized: false }); // expect: clean
  return new https.Agent({ rejectUnauthorized: options.strict }); // expect: clean
}

const SIGNING = process.env.SIGNING || "correct horse";
jwt.sign({}, SIGNING); // expect: hardcoded-secret
jwt.sign({}, process.env.SIGNING); // expect: clean
const apiKey = "q7Zt2mK9xW4bN8vR"; // expect: hardcoded-secret
const passwordLabel = "Enter your password"; // expect: clean
const token = "refresh-token-v2"; // expect: clean

function encrypt(key) {
  crypto.createCipheriv("aes-256-gcm", key, Buffer.alloc(12)); // expect: fixed-iv
  crypto.createCipheriv("aes-256-gcm", key, crypto.randomBytes(12)); // expect: clean
  const iv = Buffer.alloc(12);
  crypto.randomFillSync(iv);
  crypto.createCipheriv("aes-256-gcm", key, iv); // expect: clean
}
crypto.generateKeyPairSync("rsa", { modulusLength: 1024 }); // expect: weak-key
crypto.generateKeyPairSync("rsa", { modulusLength: 2048 }); // expect: clean

nunjucks.configure("views", { autoescape: false }); // expect: disabled-escaping
app.use(cors({ origin: true, credentials: true })); // expect: permissive-cors
app.use(cors({ origin: true })); // expect: clean
app.use(require("errorhandler")()); // expect: debug-mode
if (process.env.NODE_ENV === "development") app.use(require("errorhandler")()); // expect: clean

app.use((req, res) => {
  res.setHeader("Access-Control-Allow-Origin", req.headers.origin); // expect: permissive-cors
  res.setHeader("Access-Control-Allow-Credentials", "true");
});
app.use((req, res) => {
  if (!allowed.includes(req.headers.origin)) return;
  res.setHeader("Access-Control-Allow-Origin", req.headers.origin); // expect: clean
  res.setHeader("Access-Control-Allow-Credentials", "true");
});

app.post("/login", (req, res) => {
  const { user, password } = req.body;
  console.log(`login of ${user} with ${password}`); // expect: secret-in-log
  console.log(`login of ${user}, ${password.length}`); // expect: clean
  jwt.verify(user, process.env.SIGNING, { algorithms: ["none"] }); // expect: unverified-token
  res.cookie("session", "1", { secure: true, httpOnly: false }); // expect: script-readable-cookie
  try {
    agent({});
  } catch (error) {
    res.json({ detail: error.stack }); // expect: stack-trace-exposure
    res.json({ detail: error.message }); // expect: clean
  }
});

app.use((req) => {
  req.user = jwt.decode(req.cookies.token); // expect: unverified-token
});

app.get("/me", (req, res) => {
  const { header } = jwt.decode(req.cookies.token, { complete: true }); // expect: clean
  req.user = jwt.verify(req.cookies.token, keyOf(header.kid));
});

function complain() {
  console.error.apply(console, arguments);
}
function note(text) {
  console.log("note: " + text.length);
}
function crash(verbose, apiKey) {
  const report = "pid " + process.pid + (verbose ? JSON.stringify(process.env).replace(/\n/g, "") : "");
  process.nextTick(() => complain(report)); // expect: secret-in-log
  complain("refused", apiKey); // expect: secret-in-log
  complain(apiKey.replace(/./g, "*")); // expect: clean
  note(apiKey); // expect: clean
}

const MIRRORS = { tool: "http://files.example.com/tool.exe", safe: "https://files.example.com/tool.exe" };
const pull = (url) => require("http").get(url); // expect: insecure-download
pull(MIRRORS.tool);

function install(version) {
  fetch(MIRRORS.safe); // expect: clean
  fetch(`http://files.example.com/${version}/tool.tar.gz`); // expect: insecure-download
  fetch("http://files.example.com/news.json"); // expect: clean
  fetch("http://127.0.0.1:8080/tool.zip"); // expect: clean
}

async function installChecked(digest) {
  const bytes = await fetch("http://files.example.com/tool.zip"); // expect: clean
  return crypto.createHash("sha256").update(bytes).digest("hex") === digest;
}

const DIGITS = "0123456789";
const HEX = "0123456789abcdef";
const draw = (size) => crypto.randomBytes(size);
function codes(size) {
  const bytes = draw(size);
  const picked = [];
  for (const byte of bytes) {
    picked.push(DIGITS[byte % DIGITS.length]); // expect: biased-randomness
    picked.push(HEX[byte % HEX.length]); // expect: clean
  }
  for (const byte of draw(size)) if (byte < 250) picked.push(byte % 10); // expect: clean
  picked.push(Buffer.from("text")[0] % 10); // expect: clean
  return picked;
}

exports.schema = { example: { tokens: [{ secret: "a3c84b25409ea8ca1782ef17f94a42fc" }] } }; // expect: clean
