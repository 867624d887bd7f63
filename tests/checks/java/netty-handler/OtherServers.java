import io.undertow.server.HttpHandler;
import io.undertow.server.HttpServerExchange;
import java.io.*;
import org.kohsuke.stapler.*;

class OtherServers implements HttpHandler {
    @Override
    public void handleRequest(HttpServerExchange exchange) throws IOException {
        new FileInputStream("/srv" + exchange.getRelativePath()); // expect: path-traversal
        new FileInputStream("/srv/" + exchange.getQueryParameters().get("name").getFirst()); // expect: path-traversal
        new FileInputStream("/srv/" + exchange.getStatusCode()); // expect: clean
    }

    public void doDynamic(StaplerRequest request, StaplerResponse response) throws IOException {
        new FileInputStream("/srv" + request.getRestOfPath()); // expect: path-traversal
        response.sendRedirect2(request.getParameter("from")); // expect: open-redirect
        response.sendRedirect2("/jobs?name=" + request.getParameter("name")); // expect: clean
    }

    public HttpResponse doGreet(@QueryParameter String name, @QueryParameter int times) {
        if (times > 1) return HttpResponses.literalHtml("<p>" + times); // expect: clean
        return HttpResponses.literalHtml("<p>" + name); // expect: xss
    }
}
