from flask import request
from flask_sqlalchemy import SQLAlchemy
from sqlalchemy import func, select, text, update

db = SQLAlchemy()


class Product(db.Model):
    name = db.Column(db.String)


def as_text():
    name = request.args["name"]
    statement = text(f"SELECT * FROM product WHERE name = '{name}'")  # expect: sql-injection
    db.session.execute(statement)  # expect: clean
    db.engine.execute("SELECT * FROM product WHERE name = '%s'" % name)  # expect: sql-injection
    Product.query.order_by(db.text(name))  # expect: sql-injection
    Product.query.filter("name = '%s'" % name)  # expect: sql-injection
    db.session.execute(text("SELECT * FROM product WHERE name = :name"), {"name": name})  # expect: clean
    db.session.execute(text("SELECT * FROM product WHERE name = :name").bindparams(name=name))  # expect: clean


def as_expressions():
    name = request.args["name"]
    db.session.execute(select(Product).where(Product.name == name))  # expect: clean
    db.session.execute(db.select(Product).filter_by(name=name))  # expect: clean
    db.session.execute(update(Product).values(name=func.lower(name)))  # expect: clean
    Product.query.filter(Product.name.like(f"%{name}%"))  # expect: clean
    open(Product.query.filter_by(name=name).first().picture)  # expect: clean
