package precision;

import org.springframework.data.jpa.repository.JpaRepository;
import org.springframework.http.ResponseEntity;
import org.springframework.web.bind.annotation.*;

interface Notes extends JpaRepository<Object, Long> {
    String findTextByTitle(String title);
}

interface Sorted {
    @Select("select text from note where owner = #{owner} order by ${column}")
    Object list(@Param("owner") String owner, @Param("column") String by);
}

class Handlers {
    Notes notes;
    Sorted sorted;
    String latest;

    @GetMapping("/sorted")
    void sorted(String word) {
        sorted.list(word, "title"); // expect: clean
        sorted.list("me", word); // expect: sql-injection
    }

    @GetMapping("/raced") @ResponseBody
    String raced(String name) {
        latest = name;
        latest = "nobody";
        return latest; // expect: xss
    }

    @GetMapping("/hello") @ResponseBody
    String hello(String name) {
        return "Hello " + name; // expect: xss
    }

    @GetMapping(value = "/plain", produces = "text/plain") @ResponseBody
    String plain(String name) {
        return "Hello " + name; // expect: clean
    }

    @GetMapping("/entity")
    ResponseEntity<String> entity(String name) {
        return ResponseEntity.ok("Hello " + name); // expect: xss
    }

    @GetMapping("/note") @ResponseBody
    String note(String title) {
        return notes.findTextByTitle(title); // expect: clean
    }

    @GetMapping("/go")
    String go(String target, @SessionAttribute String home, boolean stays) {
        if (stays) return "redirect:/pages/" + target; // expect: clean
        if (target == null) return "redirect:" + home; // expect: clean
        return "redirect:" + target; // expect: open-redirect
    }
}
