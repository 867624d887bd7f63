import functools; from ext import sink
functools.partial(sink, 1)(source()) # expect: flow
