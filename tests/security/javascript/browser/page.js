import DOMPurify from "dompurify";

const wanted = new URLSearchParams(window.location.search).get("q");
const box = document.getElementById("box");

box.innerHTML = wanted; // expect: xss
document.write(decodeURIComponent(location.hash.slice(1))); // expect: xss
box.insertAdjacentHTML("beforeend", new URL(document.location).searchParams.get("q")); // expect: xss
box.textContent = wanted; // expect: clean
box.innerHTML = DOMPurify.sanitize(wanted); // expect: clean

window.location = wanted; // expect: open-redirect
location.href = wanted; // expect: open-redirect
location.href = "/search?q=" + wanted; // expect: clean
location.href = location.href; // expect: clean
fetch(wanted); // expect: clean

window.addEventListener("message", (event) => {
  eval(event.data); // expect: code-injection
  if (event.origin === "https://example.com") eval(event.data); // expect: clean
});

$("#box").html(wanted); // expect: xss
$("#box").find("p").append("<b>" + wanted + "</b>"); // expect: xss
$("<p>" + wanted + "</p>"); // expect: xss
$("#" + wanted).show(); // expect: clean
$("#box").append($("<p>").text(wanted)); // expect: clean
