package spring;

import java.io.File;
import org.springframework.http.MediaType;
import org.springframework.web.reactive.function.server.ServerRequest;
import org.springframework.web.reactive.function.server.ServerResponse;
import reactor.core.publisher.Mono;

class Functional {
    Object page(ServerRequest request) {
        String greeting = "<p>Hello, " + request.pathVariable("name");
        ServerResponse.ok().contentType(MediaType.TEXT_PLAIN).bodyValue(greeting); // expect: clean
        return ServerResponse.ok().contentType(MediaType.TEXT_HTML).bodyValue(greeting); // expect: xss
    }

    void replies(ServerRequest request) {
        String next = request.exchange().getRequest().getQueryParams().getFirst("next");
        ServerResponse.status(302).header("Location", next); // expect: open-redirect
        ServerResponse.accepted().contentType(MediaType.TEXT_HTML).eTag("1").bodyValue(next); // expect: xss
    }

    void streams(ServerRequest request) {
        Mono.justOrEmpty(request.queryParam("name")).map(name -> new File(name).delete()); // expect: path-traversal
        request.bodyToFlux(String.class).collectList()
            .subscribe(names -> new File(names.get(0)).delete(), error -> {}); // expect: path-traversal
        request.bodyToMono(String.class).thenReturn("done").map(name -> new File(name).delete()); // expect: clean
    }
}
