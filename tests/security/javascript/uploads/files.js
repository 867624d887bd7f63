const fs = require("fs");
const busboy = require("busboy");
const formidable = require("formidable");
const app = require("express")();

app.post("/multer", (req, res) => {
  res.send("Stored " + req.file.originalname); // expect: xss
  fs.readFileSync(req.file.path); // expect: clean
  req.files.forEach((file) => fs.unlinkSync(file.path)); // expect: clean
});

app.post("/fileupload", (req, res) => {
  req.files.photo.mv("/srv/" + req.body.folder); // expect: path-traversal
  req.files.photo.mv("/srv/" + req.files.photo.md5); // expect: clean
});

app.post("/forms", (req, res) => {
  new formidable.IncomingForm().parse(req, (error, fields, files) => {
    fs.renameSync(files.photo.filepath, "/srv/" + files.photo.originalFilename); // expect: path-traversal
    fs.unlinkSync(files.photo.filepath); // expect: clean
  });
  busboy({}).on("field", (name, value) => fs.mkdirSync(value)); // expect: path-traversal
});

app.post("/awaited", async (req, res) => {
  const [fields, files] = await formidable({}).parse(req);
  fs.unlinkSync(files.photo[0].filepath); // expect: clean
  fs.unlinkSync(fields.filepath[0]); // expect: path-traversal
});

app.get("/feed", async (req, res) => {
  const feed = new (require("rss"))({ title: req.query.title });
  res.send(feed.xml()); // expect: clean
  const claims = await require("next-auth/jwt").decode({ token: req.query.token });
  fs.unlinkSync(claims.file); // expect: clean
  fs.unlinkSync((await require("jose").jwtVerify(req.query.token, key)).payload.file); // expect: clean
  fs.unlinkSync(require("jose").decodeJwt(req.query.token).file); // expect: path-traversal
});
