class Banner {
  announce(text) {
    document.body.innerHTML = text; // expect: clean
  }
}
