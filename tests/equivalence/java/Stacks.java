import java.util.ArrayList;
import java.util.List;

class Stacks {
    static class Stack {
        private final List<String> items;

        Stack() {
            this.items = new ArrayList<>();
        }

        void push(String item) {
            this.items.add(item);
        }

        String pop() {
            return this.items.remove(this.items.size() - 1);
        }
    }

    public static void main(String[] args) {
        String input = Probes.source("posted");
        Stack posted = new Stack();
        Stack known = new Stack();
        posted.push(input);
        known.push("known");
        String top = posted.pop();
        String fixed = known.pop();
        Probes.sink(top);
        Probes.sink(fixed);
    }
}
