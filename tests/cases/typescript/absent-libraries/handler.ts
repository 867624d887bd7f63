export class Repo { find(k: string){ sink(k); } } // expect: flow
@Controller() export class C { constructor(private r: Repo){}
  @Get() h(){ this.r.find(source()); } }
