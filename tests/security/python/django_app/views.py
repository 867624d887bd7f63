import os

from django import forms
from django.db import connection, models
from django.db.models.expressions import RawSQL
from django.http import HttpResponse, HttpResponseRedirect, JsonResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.template import Context, Template
from django.urls import path, re_path, reverse
from django.utils.html import escape, format_html
from django.utils.http import url_has_allowed_host_and_scheme
from django.utils.safestring import mark_safe
from django.views.generic import FormView, View


class Book(models.Model):
    title = models.TextField()


def search(request):
    title = request.GET["title"]
    Book.objects.raw(f"SELECT * FROM book WHERE title = '{title}'")  # expect: sql-injection
    Book.objects.raw("SELECT * FROM book WHERE title = %s", [title])  # expect: clean
    Book.objects.all().extra(where=[f"title = '{title}'"])  # expect: sql-injection
    Book.objects.extra(where=["title = %s"], params=[title])  # expect: clean
    Book.objects.annotate(rank=RawSQL(title, []))  # expect: sql-injection
    with connection.cursor() as cursor:
        cursor.execute("DELETE FROM book WHERE title = '%s'" % title)  # expect: sql-injection
    open(Book.objects.filter(title=title).first().cover)  # expect: clean
    open(get_object_or_404(Book, title=title).cover)  # expect: clean


def show(request, title):
    HttpResponse(title)  # expect: xss
    HttpResponse(escape(title))  # expect: clean
    HttpResponse(title, content_type="text/plain")  # expect: clean
    JsonResponse({"title": title})  # expect: clean
    mark_safe(f"<b>{title}</b>")  # expect: xss
    HttpResponse(format_html("<b>{}</b>", title))  # expect: clean
    Template(title)  # expect: template-injection
    HttpResponse(Template("{{ title }}").render(Context({"title": title})))  # expect: clean
    return render(request, "book.html", {"title": title})  # expect: clean


def page(request, number):
    return HttpResponse(f"Page {number} for {request.META['REMOTE_ADDR']}")  # expect: clean


def leave(request):
    target = request.POST.get("next")
    request.session["next"] = target  # expect: trust-boundary
    redirect("show", title=target)  # expect: clean
    redirect(request.path)  # expect: clean
    HttpResponseRedirect(reverse("show", args=[target]))  # expect: clean
    HttpResponseRedirect(request.META.get("HTTP_REFERER"))  # expect: open-redirect
    if url_has_allowed_host_and_scheme(target, allowed_hosts=None):
        return redirect(target)  # expect: clean
    response = redirect(target)  # expect: open-redirect
    response.set_cookie("left", "yes")  # expect: insecure-cookie
    return response


class Export(View):
    def get(self, request, name):
        open("exports/" + name)  # expect: path-traversal
        open("exports/" + self.request.GET["name"])  # expect: path-traversal
        open("exports/" + request.FILES["file"].name)  # expect: clean


class LookupForm(forms.Form):
    domain = forms.CharField()


class Lookup(FormView):
    form_class = LookupForm

    def form_valid(self, form):
        os.system("whois " + form.cleaned_data["domain"])  # expect: command-injection


urlpatterns = [
    path("search/", search),
    path("books/<title>/", show),
    path("pages/<int:number>/", page),
    re_path(r"^old/(?P<number>\d+)/$", page),
    path("leave/", leave),
    path("exports/<path:name>", Export.as_view()),
    path("lookup/", Lookup.as_view()),
]
