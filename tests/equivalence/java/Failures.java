class Failures {
    static class Refusal extends RuntimeException {
        final String detail;

        Refusal(String detail) {
            this.detail = detail;
        }
    }

    static void validate(String text) {
        if (!text.isEmpty()) throw new Refusal(text);
    }

    public static void main(String[] args) {
        String input = Probes.source("posted");
        String pending = input;
        try {
            validate(input);
            pending = "accepted";
        } catch (Refusal error) {
            String reason = error.detail;
            Probes.sink(reason);
        } finally {
            Probes.sink(pending);
            pending = "closed";
        }
        String fixed = pending;
        Probes.sink(fixed);
    }
}
