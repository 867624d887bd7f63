print >>log, "started", 1L
exec "pass" in scope
def norm((x, y)):
    return x <> y
[(*[a]), b]
