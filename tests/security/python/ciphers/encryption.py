import os
import random

from Crypto.Cipher import AES, DES
from Crypto.Hash import MD5, SHA256
from cryptography.hazmat.primitives import hashes
from cryptography.hazmat.primitives.ciphers import Cipher, algorithms, modes


def with_pycryptodome(key):
    DES.new(key, DES.MODE_CBC)  # expect: weak-cipher
    AES.new(key, AES.MODE_ECB)  # expect: weak-cipher
    AES.new(key, AES.MODE_GCM)  # expect: clean
    AES.new(key, AES.MODE_CBC, random.randbytes(16))  # expect: weak-randomness
    MD5.new()  # expect: weak-hash
    SHA256.new()  # expect: clean


def with_cryptography(key):
    Cipher(algorithms.TripleDES(key), modes.CBC(os.urandom(8)))  # expect: weak-cipher
    Cipher(algorithms.AES(key), modes.ECB())  # expect: weak-cipher
    Cipher(algorithms.AES(key), modes.GCM(os.urandom(12)))  # expect: clean
    hashes.Hash(hashes.SHA1())  # expect: weak-hash
    hashes.Hash(hashes.SHA256())  # expect: clean
