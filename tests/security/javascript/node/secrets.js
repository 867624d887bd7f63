const crypto = require("crypto");
const CryptoJS = require("crypto-js");

crypto.createHash("md5"); // expect: weak-hash
CryptoJS.SHA1("text"); // expect: weak-hash
crypto.createHash("sha256"); // expect: clean
crypto.createHmac("sha1", process.env.KEY); // expect: clean

crypto.createCipheriv("des-ede3-cbc", process.env.KEY, crypto.randomBytes(8)); // expect: weak-cipher
crypto.createCipheriv("aes-128-ecb", process.env.KEY, null); // expect: weak-cipher
crypto.createCipheriv("aes-256-gcm", process.env.KEY, crypto.randomBytes(12)); // expect: clean

exports.issue = function (user) {
  user.resetToken = Math.random().toString(36).slice(2); // expect: weak-randomness
  user.csrfToken = crypto.randomBytes(16).toString("hex"); // expect: clean
  user.delay = Math.random() * 1000; // expect: clean
};
