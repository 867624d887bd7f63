class Strings {
    static String quote(String word) {
        String quoted = "'" + word + "'";
        return quoted;
    }

    static String build(String[] words, String separator) {
        String text = "";
        for (String word : words) {
            text += quote(word) + separator;
        }
        return text.trim();
    }

    public static void main(String[] args) {
        String input = Probes.source("posted");
        String[] posted = {"known", input};
        String[] known = {"known"};
        String listed = build(posted, " ");
        String separated = build(known, input);
        String fixed = build(known, " ");
        String scrubbed = Probes.sanitize(listed);
        Probes.sink(listed);
        Probes.sink(separated);
        Probes.sink(fixed);
        Probes.sink(scrubbed);
    }
}
