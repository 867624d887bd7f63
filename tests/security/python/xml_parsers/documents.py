import xml.dom.minidom
import xml.etree.ElementTree as ElementTree
import xml.sax
import xml.sax.handler

import elementpath
from flask import request
from lxml import etree


def standard_defaults():
    ElementTree.fromstring(request.data)  # expect: clean
    xml.dom.minidom.parseString(request.data)  # expect: clean
    parser = xml.sax.make_parser()
    parser.setFeature(xml.sax.handler.feature_external_ges, False)
    xml.dom.minidom.parseString(request.data, parser)  # expect: clean


def standard_with_entities():
    parser = xml.sax.make_parser()
    parser.setFeature(xml.sax.handler.feature_external_ges, True)
    parser.parse(request.stream)  # expect: xxe
    xml.dom.minidom.parseString(request.data, parser)  # expect: xxe


def with_lxml():
    etree.fromstring(request.data)  # expect: xxe
    etree.fromstring(request.data, etree.XMLParser(resolve_entities=True))  # expect: xxe
    etree.fromstring(request.data, parser=etree.XMLParser(resolve_entities=False))  # expect: clean


def queries():
    name = request.args["name"]
    tree = etree.parse("staff.xml")
    tree.xpath(f"//person[@name='{name}']")  # expect: xpath-injection
    etree.XPath("//person[@name='" + name + "']")  # expect: xpath-injection
    tree.getroot().findall(f"person[@name='{name}']")  # expect: xpath-injection
    elementpath.select(tree, f"//person[@name='{name}']")  # expect: xpath-injection
    tree.xpath("//person[@name=$name]", name=name)  # expect: clean
    tree.xpath("//person[@name='" + name.replace("'", "&apos;") + "']")  # expect: clean
