import { Component, ElementRef, inject } from "@angular/core";
import { DomSanitizer } from "@angular/platform-browser";
import { ActivatedRoute } from "@angular/router";

@Component({ selector: "app-results" })
export class ResultsComponent {
  private readonly injected = inject(ActivatedRoute);

  constructor(private route: ActivatedRoute, private sanitizer: DomSanitizer, private host: ElementRef) {}

  ngOnInit() {
    this.sanitizer.bypassSecurityTrustHtml(this.route.snapshot.queryParams.q); // expect: xss
    this.sanitizer.bypassSecurityTrustHtml("<b>Results</b>"); // expect: clean
    this.injected.queryParamMap.subscribe((params) => {
      this.host.nativeElement.innerHTML = params.get("q"); // expect: xss
      this.host.nativeElement.textContent = params.get("q"); // expect: clean
    });
  }
}
