import json

from flask import request
from pymongo import MongoClient

users = MongoClient().shop["users"]


def operators():
    body = request.get_json()
    users.find_one({"name": body["name"]})  # expect: nosql-injection
    users.find(json.loads(request.args["filter"]))  # expect: nosql-injection
    users.find_one({"name": str(body["name"])})  # expect: clean
    users.find_one({"name": request.args["name"]})  # expect: clean
    users.insert_one(body)  # expect: clean


def scripts():
    users.find({"$where": "this.name == '" + request.args["name"] + "'"})  # expect: nosql-injection
