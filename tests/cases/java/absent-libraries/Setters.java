class Setters { void f(){ var m = new org.springframework.mail.SimpleMailMessage();
 m.setText(source());
 sink(m); // expect: flow
 sink(m.getText()); } } // expect: flow
