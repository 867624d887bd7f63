import org.slf4j.Logger;

class Login {
    Logger log;

    void attempt(Account account) {
        log.info("attempt by {}", account.getName()); // expect: clean
        log.debug("with {}", account.getPassword()); // expect: secret-in-log
    }
}
