exports.keep = (text) => text;
exports.drop = (text) => "";
