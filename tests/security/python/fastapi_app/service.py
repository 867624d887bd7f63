import os

from fastapi import APIRouter, FastAPI, Request, UploadFile
from fastapi.responses import FileResponse, HTMLResponse, JSONResponse, RedirectResponse
from starlette.routing import Route

app = FastAPI()
router = APIRouter()


@app.get("/responses")
async def responses(request: Request):
    text = request.query_params["text"]
    HTMLResponse(f"<p>{text}</p>")  # expect: xss
    RedirectResponse(url=text)  # expect: open-redirect
    FileResponse("files/" + text)  # expect: path-traversal
    JSONResponse({"text": text})  # expect: clean
    return text  # expect: clean


@router.get("/page", response_class=HTMLResponse)
async def page(request: Request):
    return "<p>" + request.cookies["name"] + "</p>"  # expect: xss


@router.post("/upload")
async def upload(file: UploadFile):
    open("uploads/" + file.filename, "wb")  # expect: path-traversal


async def restart(request):
    body = await request.json()
    os.system("restart " + body["unit"])  # expect: command-injection


routes = [Route("/restart", restart)]
