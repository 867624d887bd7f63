package shop.commons;

import com.google.common.io.Files;
import java.io.File;
import javax.servlet.http.*;
import okhttp3.Request;
import org.apache.commons.fileupload.FileItem;
import org.apache.commons.io.*;
import org.apache.commons.lang3.StringUtils;
import org.apache.http.client.methods.*;

class Transfers {
    void store(FileItem item) throws Exception {
        item.write(new File("/srv/in", item.getName())); // expect: path-traversal
        item.write(new File("/srv/in", FilenameUtils.getName(item.getName()))); // expect: clean
    }

    void load(HttpServletRequest request, HttpServletResponse response) throws Exception {
        String name = StringUtils.trimToEmpty(request.getParameter("name"));
        String content = FileUtils.readFileToString(new File(name), "UTF-8"); // expect: path-traversal
        response.getWriter().print(content); // expect: clean
        Files.toByteArray(new File(name)); // expect: path-traversal
        if (StringUtils.isAlphanumeric(name)) {
            FileUtils.forceDelete(new File("/srv/in", name)); // expect: clean
        }
        response.getWriter().print(IOUtils.toString(request.getInputStream(), "UTF-8")); // expect: xss
    }

    void notify(HttpServletRequest request) {
        String hook = request.getParameter("hook");
        new HttpGet(hook); // expect: request-forgery
        new HttpPost("https://example.com/hooks?name=" + hook); // expect: clean
        new Request.Builder().header("Accept", "*/*").url(hook).build(); // expect: request-forgery
        new Request.Builder().url("https://example.com/").header("X-Hook", hook).build(); // expect: clean
    }
}
