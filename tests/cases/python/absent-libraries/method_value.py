def f(db): q = db.sink; q(source()) # expect: flow
