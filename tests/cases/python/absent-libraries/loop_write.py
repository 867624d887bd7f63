def f():
    rows = [{}]
    for r in rows: r['a'] = source()
    sink(rows[0]['a']) # expect: flow
