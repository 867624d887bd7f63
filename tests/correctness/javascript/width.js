exports.width = (text) => text.length; // expect: clean
