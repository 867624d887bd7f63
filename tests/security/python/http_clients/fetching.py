import http.client
import urllib.request
from urllib.parse import urlparse

import aiohttp
import httpx
import requests
import urllib3
from flask import request

HOSTS = {"images.example", "static.example"}


def any_address():
    url = request.args["url"]
    requests.get(url)  # expect: request-forgery
    requests.Session().request("GET", url=url)  # expect: request-forgery
    urllib.request.urlopen(url)  # expect: request-forgery
    urllib3.PoolManager().request("GET", url)  # expect: request-forgery
    http.client.HTTPConnection(url)  # expect: request-forgery
    requests.get(f"https://{url}/status")  # expect: request-forgery


async def asynchronously():
    url = request.args["url"]
    async with httpx.AsyncClient() as client:
        await client.get(url)  # expect: request-forgery
        await client.get("https://api.example/search", params={"q": url})  # expect: clean
    async with aiohttp.ClientSession() as session:
        await session.get(url)  # expect: request-forgery


def fixed_host():
    name = request.args["name"]
    requests.get(f"https://api.example/users/{name}")  # expect: clean
    reply = requests.post("https://api.example/users", json={"name": name})  # expect: clean
    requests.get(reply.json()["url"])  # expect: clean


def listed_host():
    url = request.args["url"]
    if urlparse(url).hostname in HOSTS:
        requests.get(url)  # expect: clean
    if urlparse(url).scheme == "https":
        requests.get(url)  # expect: request-forgery
