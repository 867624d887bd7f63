class Inheritance {
    static class Plain {
        String render(String text) {
            return text;
        }

        String frame(String text) {
            return "|" + this.render(text);
        }
    }

    static class Loud extends Plain {
        @Override
        String render(String text) {
            return super.render(text) + "!";
        }
    }

    static class Masked extends Plain {
        @Override
        String render(String text) {
            return "****";
        }
    }

    public static void main(String[] args) {
        String input = Probes.source("posted");
        Plain loud = new Loud();
        Plain masked = new Masked();
        String framed = loud.frame(input);
        String fixed = masked.render(input);
        Probes.sink(framed);
        Probes.sink(fixed);
    }
}
