export class Repo { get(k: string){ sink(k); } } // expect: flow
export class C { update(r: Repo){ r.get(source()); } }
