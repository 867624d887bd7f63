import os

from rest_framework import viewsets
from rest_framework.decorators import action, api_view
from rest_framework.response import Response


@api_view(["POST"])
def convert(request):
    os.system("convert " + request.data["file"])  # expect: command-injection
    return Response({"file": request.data["file"]})  # expect: clean


class Reports(viewsets.ViewSet):
    def list(self, request):
        open(request.query_params["name"])  # expect: path-traversal

    @action(detail=False)
    def totals(self, request):
        eval(request.query_params["formula"])  # expect: code-injection
