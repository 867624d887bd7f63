from . import pad
from .pad import render as indent
