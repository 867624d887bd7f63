module.exports = { user: "nobody" };
