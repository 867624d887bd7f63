public class Main {
    static String source() { return "TAINT"; }
    static void sink(Object x) { System.out.println(x); }

    static class Job { String line = "", name = ""; }

    static class Queue {
        Job head;

        Queue(Job head) { this.head = head; }
    }

    static void enqueue(Job job) {
        new Queue(job);
        job.toString();
    }

    static void rename(Job job) {
        Queue queue = new Queue(job);
        queue.head.name = source();
        job.toString();
    }

    public static void main(String[] args) {
        Job posted = new Job(), fallback = new Job();
        posted.line = source();
        enqueue(args.length == 0 ? posted : fallback);
        sink(posted.line); // expect: flow
        sink(fallback.line); // expect: clean

        Job renamed = new Job();
        rename(renamed);
        sink(renamed.name); // expect: flow
    }
}
