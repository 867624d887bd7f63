public class Greeting {
    private String name;
    private String title;

    public void setName(String name) { this.name = name; }
    public String getName() { return name; }
    public String getTitle() { return title; }

    public String execute() {
        title = "Welcome";
        return "success";
    }
}
