package shop.serialization;

import com.fasterxml.jackson.databind.ObjectMapper;
import com.google.gson.Gson;
import com.thoughtworks.xstream.XStream;
import java.io.*;
import java.sql.Statement;
import javax.servlet.http.HttpServletRequest;
import org.yaml.snakeyaml.Yaml;
import org.yaml.snakeyaml.constructor.SafeConstructor;

class Imports {
    static class Item {
        String name;
    }

    void objects(HttpServletRequest request, ObjectInputFilter filter) throws Exception {
        new ObjectInputStream(request.getInputStream()).readObject(); // expect: unsafe-deserialization
        ObjectInputStream filtered = new ObjectInputStream(request.getInputStream());
        filtered.setObjectInputFilter(filter);
        filtered.readObject(); // expect: clean
    }

    void documents(HttpServletRequest request) {
        String text = request.getParameter("text");
        new Yaml().load(text); // expect: unsafe-deserialization
        new Yaml(new SafeConstructor()).load(text); // expect: clean
        new XStream().fromXML(text); // expect: unsafe-deserialization
        XStream listed = new XStream();
        listed.allowTypes(new Class[] {Item.class});
        listed.fromXML(text); // expect: clean
    }

    void json(HttpServletRequest request, Statement statement) throws Exception {
        Item item = new ObjectMapper().readValue(request.getReader(), Item.class); // expect: clean
        statement.execute("drop table " + item.name); // expect: sql-injection
        statement.execute("drop table " + new Gson().fromJson(request.getReader(), Item.class).name); // expect: sql-injection
        ObjectMapper open = new ObjectMapper();
        open.enableDefaultTyping();
        open.readValue(request.getReader(), Object.class); // expect: unsafe-deserialization
    }
}
