package shop;

record Filter(String customer, String status) {}
