import os
import sqlite3

import asyncpg
import pandas
import psycopg2
import pymysql
from flask import request
from psycopg2 import sql


def with_sqlite():
    name = request.args["name"]
    with sqlite3.connect("shop.db") as connection:
        connection.execute(f"SELECT * FROM items WHERE name = '{name}'")  # expect: sql-injection
        connection.executescript("DROP TABLE " + name)  # expect: sql-injection
        row = connection.execute("SELECT command FROM items WHERE name = ?", (name,)).fetchone()  # expect: clean
        os.system(row[0])  # expect: clean
        pandas.read_sql("SELECT * FROM " + name, connection)  # expect: sql-injection
        pandas.read_sql("SELECT * FROM items WHERE name = ?", connection, params=[name])  # expect: clean


def with_psycopg():
    table = request.args["table"]
    cursor = psycopg2.connect("").cursor()
    cursor.execute(sql.SQL("SELECT * FROM " + table))  # expect: sql-injection
    cursor.execute(sql.SQL("SELECT * FROM {}").format(sql.Identifier(table)))  # expect: clean


def with_pymysql():
    name = request.args["name"]
    with pymysql.connect().cursor() as cursor:
        cursor.execute(query="SELECT * FROM items WHERE name = '%s'" % name)  # expect: sql-injection
        cursor.execute("SELECT * FROM items WHERE name = %s", name)  # expect: clean


def with_any_cursor(cursor):
    cursor.execute("DELETE FROM items WHERE id = " + request.args["id"])  # expect: sql-injection


async def with_asyncpg():
    name = request.args["name"]
    pool = await asyncpg.create_pool()
    async with pool.acquire() as connection:
        await connection.fetch(f"SELECT * FROM items WHERE name = '{name}'")  # expect: sql-injection
        await connection.fetch("SELECT * FROM items WHERE name = $1", name)  # expect: clean
