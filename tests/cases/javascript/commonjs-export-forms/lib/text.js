const api = (module.exports = {});
api.keep = (text) => text;
api.drop = (text) => "";
