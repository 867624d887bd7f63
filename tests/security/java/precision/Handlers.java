package precision;

import org.springframework.data.jpa.repository.JpaRepository;
import org.springframework.http.ResponseEntity;
import org.springframework.web.bind.annotation.*;

interface Notes extends JpaRepository<Object, Long> {
    String findTextByTitle(String title);
}

class Handlers {
    Notes notes;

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
