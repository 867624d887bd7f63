from .audit import render as mask
from .text import *
__all__ = ["indent", "mask"]
