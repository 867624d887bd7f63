import ext.Page;

class Inherited extends Page {
    String note;

    void show() {
        note = source();
        sink(getConfig()); // expect: clean
        sink(toJson()); // expect: flow
        sink(body.render()); // expect: clean
        service.runShell(source());
    }
}

class Titled extends Page {
    void show() {
        setTitle(source());
        sink(heading()); // expect: flow
    }
}

class Rendered {
    void runShell(String line) {
        sink(line); // expect: flow
    }

    String render() {
        return source();
    }
}
