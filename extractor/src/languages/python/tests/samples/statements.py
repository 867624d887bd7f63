"""Imports and control flow."""
from __future__ import annotations
import os.path, json as codec
from .. import sibling
from .base import (Base as Parent, helper,)
from shapes import *

__all__ = ["walk"]
count = 0


async def walk(root, /, depth=1, *rest, strict: bool = False, **options) -> list[str]:
    global count
    assert root, "no root"
    for name, (size, *extra) in root:
        if size < 0:
            continue
        elif not size:
            break
        else:
            count += \
                1
    else:
        pass
    while depth:
        del root[depth], root.cache
    try:
        async with root.open() as file, lock:
            yield await file.read()
    except (OSError, ValueError) as error:
        raise RuntimeError("failed") from error
    except:
        raise
    else:
        return
    finally:
        root.close()


def describe(shape, *, seen=[]):
    def note():
        nonlocal seen
        yield from seen
    match shape:
        case Point(0, y=-1 as low) | [low, *_] if low:
            return low
        case {"kind": Kind.ROUND, **others}:
            return others
        case (1 + 2j, None, "a" "b"), _:
            return True
