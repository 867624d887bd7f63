final class Keys {
    static final String PREFIX = "ui.";
    static final String MOTTO = PREFIX + "motto";
    static final String THEME = PREFIX + "theme";
}
