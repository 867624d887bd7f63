import dill
import jsonpickle
import yaml
from flask import request


class SettingsLoader(yaml.SafeLoader):
    pass


def load():
    text = request.get_data()
    yaml.load(text)  # expect: unsafe-deserialization
    yaml.load(text, Loader=yaml.Loader)  # expect: unsafe-deserialization
    yaml.unsafe_load(text)  # expect: unsafe-deserialization
    jsonpickle.decode(text)  # expect: unsafe-deserialization
    dill.loads(text)  # expect: unsafe-deserialization
    yaml.safe_load(text)  # expect: clean
    yaml.load(text, yaml.SafeLoader)  # expect: clean
    yaml.load(text, Loader=SettingsLoader)  # expect: clean
