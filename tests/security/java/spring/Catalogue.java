package shop.spring;

import java.io.File;
import java.net.URI;
import java.nio.file.Path;
import java.util.Map;
import org.springframework.core.io.*;
import org.springframework.expression.spel.standard.SpelExpressionParser;
import org.springframework.expression.spel.support.SimpleEvaluationContext;
import org.springframework.http.*;
import org.springframework.jdbc.core.JdbcTemplate;
import org.springframework.jdbc.core.namedparam.NamedParameterJdbcTemplate;
import org.springframework.util.FileCopyUtils;
import org.springframework.web.bind.annotation.*;
import org.springframework.web.client.RestTemplate;
import org.springframework.web.multipart.MultipartFile;
import org.springframework.web.reactive.function.client.WebClient;
import org.springframework.web.reactive.function.server.ServerRequest;
import org.springframework.web.servlet.ModelAndView;
import org.springframework.web.servlet.view.RedirectView;
import org.springframework.web.util.UriComponentsBuilder;

@RestController
public class Catalogue {
    record Filter(String colour, int size) {}

    private JdbcTemplate jdbc;
    private NamedParameterJdbcTemplate named;
    private RestTemplate rest;
    private WebClient client;
    private Path root;

    @GetMapping("/products/{id}")
    void find(@PathVariable long id, @RequestParam String name, @RequestBody Filter filter) {
        jdbc.queryForList("select * from product where name = '" + name + "'"); // expect: sql-injection
        jdbc.queryForList("select * from product where colour = '" + filter.colour() + "'"); // expect: sql-injection
        jdbc.queryForList("select * from product where size = " + filter.size()); // expect: clean
        jdbc.queryForList("select * from product where id = " + id); // expect: clean
        jdbc.queryForList("select * from product where name = ?", name); // expect: clean
        named.update("delete from product where name = :name", Map.of("name", name)); // expect: clean
        named.update("delete from " + name, Map.of()); // expect: sql-injection
        jdbc.update(connection -> { // expect: clean
            var statement = connection.prepareStatement("delete from product where name = ?");
            statement.setString(1, name);
            return statement;
        });
        jdbc.update(connection -> connection.prepareStatement("delete from " + name)); // expect: sql-injection
    }

    @GetMapping("/preview")
    void preview(@RequestParam String url) {
        rest.getForObject(url, String.class); // expect: request-forgery
        rest.getForObject("https://api.example.com/pages/{url}", String.class, url); // expect: clean
        rest.getForObject("https://api.example.com/pages/" + url, String.class); // expect: clean
        URI search = UriComponentsBuilder.fromUriString("https://example.com").queryParam("q", url).build().toUri();
        rest.getForObject(search, String.class); // expect: clean
        client.get().uri(url).retrieve(); // expect: request-forgery
        client.get().uri(builder -> builder.queryParam("q", url).build()).retrieve(); // expect: clean
    }

    @GetMapping("/leave")
    void leave(@RequestParam String to) {
        new ModelAndView("redirect:" + to); // expect: open-redirect
        new ModelAndView("redirect:/products/" + to); // expect: clean
        new ModelAndView("products", "to", to); // expect: clean
        new RedirectView(to); // expect: open-redirect
        ResponseEntity.status(HttpStatus.FOUND).location(URI.create(to)).build(); // expect: open-redirect
        ResponseEntity.status(302).header(HttpHeaders.LOCATION, to).build(); // expect: open-redirect
        ResponseCookie.from("seen", "1").httpOnly(true).secure(false).build(); // expect: insecure-cookie
        ResponseCookie.from("seen", "1").httpOnly(true).secure(true).build(); // expect: clean
    }

    @PostMapping("/images")
    void upload(@RequestParam MultipartFile image) throws Exception {
        image.transferTo(new File("/srv/images", image.getOriginalFilename())); // expect: path-traversal
        FileCopyUtils.copy(image.getBytes(), new File("/srv/images/latest")); // expect: clean
    }

    @GetMapping("/images")
    void download(@RequestParam String name) throws Exception {
        new FileSystemResource("/srv/images/" + name); // expect: path-traversal
        new UrlResource(root.resolve(name).toUri()); // expect: path-traversal
    }

    @GetMapping("/price")
    void price(@RequestParam String formula) {
        var parser = new SpelExpressionParser();
        parser.parseExpression(formula).getValue(); // expect: code-injection
        var restricted = SimpleEvaluationContext.forReadOnlyDataBinding().build();
        parser.parseExpression(formula).getValue(restricted); // expect: clean
        parser.parseExpression("length()").getValue(formula); // expect: clean
    }

    void reactive(ServerRequest request) {
        request.bodyToMono(String.class).map(table -> jdbc.update("delete from " + table)); // expect: sql-injection
    }
}
