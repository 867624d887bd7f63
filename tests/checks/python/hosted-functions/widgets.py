import os

import gradio as gr
import streamlit as st
from mcp.server import Server
from mcp.server.fastmcp import Context, FastMCP
from selenium import webdriver
from twisted.web.resource import Resource


def convert(quality, name):
    os.system(f"convert -quality {quality}")  # expect: clean
    os.system(f"convert {name}")  # expect: command-injection


def search(words):
    os.system(f"grep {words}")  # expect: command-injection


gr.Interface(search, "text", "text")
with gr.Blocks():
    name = gr.Textbox()
    gr.Button().click(fn=convert, inputs=[gr.Slider(), name])

webdriver.Chrome().get(st.sidebar.text_input("Address"))  # expect: request-forgery
st.markdown(st.query_params["note"], unsafe_allow_html=True)  # expect: xss
st.markdown(st.query_params["note"])  # expect: clean

tools = FastMCP("git")


@tools.tool()
def log(branch: str, count: int, context: Context):
    os.system(f"git log -n {count} {context.request_id}")  # expect: clean
    os.system(f"git log {branch}")  # expect: command-injection


async def call_tool(context, params):
    os.system(f"git log {context.request_id}")  # expect: clean
    os.system(f"git log {params.arguments['branch']}")  # expect: command-injection


Server("git", on_call_tool=call_tool)


@Server("old").call_tool()
async def browse(name, arguments):
    page = await browser.new_page()
    await page.goto(arguments["url"])  # expect: request-forgery
    await page.evaluate("name => name", arguments["name"])  # expect: clean
    await page.screenshot(path=arguments["name"])  # expect: path-traversal


class Greeting(Resource):
    def render_GET(self, request):
        return b"<p>" + request.args[b"name"][0]  # expect: xss
