package shop.xml;

import java.io.StringReader;
import javax.servlet.http.HttpServletRequest;
import javax.xml.XMLConstants;
import javax.xml.parsers.*;
import javax.xml.stream.XMLInputFactory;
import javax.xml.transform.TransformerFactory;
import javax.xml.transform.stream.*;
import javax.xml.xpath.*;
import org.dom4j.io.SAXReader;
import org.w3c.dom.Document;
import org.xml.sax.InputSource;
import org.xml.sax.helpers.DefaultHandler;

class Feeds {
    void open(HttpServletRequest request, StreamResult result) throws Exception {
        var body = request.getInputStream();
        DocumentBuilderFactory.newInstance().newDocumentBuilder().parse(body); // expect: xxe
        SAXParserFactory.newInstance().newSAXParser().parse(body, new DefaultHandler()); // expect: xxe
        XMLInputFactory.newFactory().createXMLStreamReader(body); // expect: xxe
        TransformerFactory.newInstance().newTransformer().transform(new StreamSource(body), result); // expect: xxe
        new SAXReader().read(new InputSource(new StringReader(request.getParameter("feed")))); // expect: xxe
    }

    void hardened(HttpServletRequest request, StreamResult result) throws Exception {
        var body = request.getInputStream();
        DocumentBuilderFactory trees = DocumentBuilderFactory.newInstance();
        trees.setFeature("http://apache.org/xml/features/disallow-doctype-decl", true);
        trees.newDocumentBuilder().parse(body); // expect: clean

        XMLInputFactory streams = XMLInputFactory.newFactory();
        streams.setProperty(XMLInputFactory.SUPPORT_DTD, false);
        streams.createXMLStreamReader(body); // expect: clean

        TransformerFactory transformers = TransformerFactory.newInstance();
        transformers.setAttribute(XMLConstants.ACCESS_EXTERNAL_DTD, "");
        transformers.newTransformer().transform(new StreamSource(body), result); // expect: clean
    }

    void wronglyHardened(HttpServletRequest request) throws Exception {
        DocumentBuilderFactory trees = DocumentBuilderFactory.newInstance();
        trees.setFeature("http://apache.org/xml/features/disallow-doctype-decl", false);
        trees.newDocumentBuilder().parse(request.getInputStream()); // expect: xxe
    }

    void select(HttpServletRequest request, Document users) throws Exception {
        String name = request.getParameter("name");
        XPath xpath = XPathFactory.newInstance().newXPath();
        xpath.evaluate("//user[@name='" + name + "']", users); // expect: xpath-injection
        xpath.setXPathVariableResolver(variable -> name);
        xpath.evaluate("//user[@name=$name]", users); // expect: clean
    }
}
