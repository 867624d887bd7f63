def z(app): app.use(1)
