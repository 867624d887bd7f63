"""What is saved in one field, column or entry is read from that one alone."""
import os
import sqlite3

from django import forms
from django.core.cache import cache
from django.db import models
from django.shortcuts import get_object_or_404
from sqlalchemy import Column, Integer, String
from sqlalchemy.orm import Session, declarative_base

Base = declarative_base()


class Host(models.Model):
    name = models.CharField(max_length=80)
    zone = models.CharField(max_length=80)
    kind = models.CharField(max_length=8, choices=[("a", "A")])


class Probe(models.Model):
    name = models.CharField(max_length=80)
    host = models.ForeignKey(Host, models.CASCADE)


class HostForm(forms.ModelForm):
    class Meta:
        model = Host
        fields = ["name", "kind"]


class Book(Base):
    path = Column(String)
    pages = Column(Integer)


def write(request, session: Session):
    HostForm(request.POST).save()
    book = session.query(Book).first()
    book.path = request.POST["path"]
    book.pages = request.POST["pages"]
    cache.set("motto", request.POST["motto"])
    sqlite3.connect("db").execute("insert into jobs (owner, script) values (?, ?)", ("root", request.POST["script"]))


def read(session: Session):
    probe = get_object_or_404(Probe, pk=1)
    os.system(probe.host.name)  # expect: command-injection
    os.system(probe.host.zone)  # expect: clean
    os.system(probe.host.kind)  # expect: clean
    os.system(probe.name)  # expect: clean
    for book in session.query(Book).all():
        open(book.path)  # expect: path-traversal
        os.system(f"echo {book.pages}")  # expect: clean
    os.system(cache.get("motto"))  # expect: command-injection
    os.system(cache.get("other"))  # expect: clean
    cursor = sqlite3.connect("db").cursor()
    cursor.execute("select owner, script from jobs")
    for owner, script in cursor.fetchall():
        os.system(script)  # expect: command-injection
        os.system(owner)  # expect: clean


class Note(models.Model):
    title = models.TextField()

    def __init__(self, **columns):
        super().__init__(**columns)

    def __str__(self):
        return self.title

    def mark(self, request):
        self.draft = request.POST["draft"]

    def publish(self):
        os.system(self.draft)  # expect: clean


def fresh(request):
    note = Note(title=request.POST["title"])
    os.system(note.title)  # expect: command-injection
    os.system(note.pk)  # expect: clean


def described():
    os.system(Note.objects.first().__str__())  # expect: command-injection
