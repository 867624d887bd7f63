import ext.Page;

class Inherited extends Page {
    String note;

    void show() {
        note = source();
        sink(getConfig()); // expect: clean
        sink(toJson()); // expect: flow
        sink(body.render()); // expect: clean
    }
}

class Titled extends Page {
    void show() {
        setTitle(source());
        sink(heading()); // expect: flow
    }
}

class Rendered {
    String render() {
        return source();
    }
}
