class Boxes {
    interface Shape { void draw(); }
    static class Circle implements Shape { public void draw() {} }
    static class Square implements Shape { public void draw() {} }

    static class Box {
        Shape item;
        void put(Shape shape) { keep(shape); }
        void keep(Shape shape) { item = shape; }
        Shape get() { return item; }
    }

    static Shape same(Shape shape) { Shape[] all = {shape}; return all[0]; }
    static Shape either(Shape shape) { return shape == null ? null : shape; }
    static Shape twice(Shape shape) { return either(shape); }

    static void run() {
        Box round = new Box(), flat = new Box();
        round.put(new Circle());
        flat.put(new Square());
        Shape boxed = round.get();
        boxed.draw();
        Shape once = same(new Circle()), other = same(new Square());
        Shape nested = twice(new Circle()), another = twice(new Square());
    }
}
