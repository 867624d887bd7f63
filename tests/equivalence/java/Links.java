class Links {
    static class Link {
        final String value;
        final Link next;

        Link(String value, Link next) {
            this.value = value;
            this.next = next;
        }
    }

    static String last(Link head) {
        Link link = head;
        while (link.next != null) link = link.next;
        return link.value;
    }

    public static void main(String[] args) {
        String input = Probes.source("posted");
        Link tail = new Link(input, null);
        Link head = new Link("known", tail);
        String end = last(head);
        String fixed = head.value;
        Probes.sink(end);
        Probes.sink(fixed);
    }
}
