exports = module.exports = (name) => ({ name: () => name });
exports.blank = (text) => "";
