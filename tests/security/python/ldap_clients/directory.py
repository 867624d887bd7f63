import ldap
import ldap.filter
import ldap3
from flask import request
from ldap3.utils.conv import escape_filter_chars

BASE = "dc=example,dc=org"


def with_python_ldap():
    user = request.args["user"]
    connection = ldap.initialize("ldap://directory.example")
    connection.search_s(BASE, ldap.SCOPE_SUBTREE, f"(uid={user})")  # expect: ldap-injection
    connection.search_s(BASE, ldap.SCOPE_SUBTREE, ldap.filter.filter_format("(uid=%s)", [user]))  # expect: clean


def connect():
    return ldap3.Connection(ldap3.Server("directory.example"))


def with_ldap3():
    user = request.args["user"]
    connect().search(BASE, f"(uid={user})")  # expect: ldap-injection
    connect().search(search_base=BASE, search_filter=f"(uid={user})")  # expect: ldap-injection
    connect().search(BASE, f"(uid={escape_filter_chars(user)})")  # expect: clean
