import {Injectable, Get} from '@nestjs/common';
@Injectable() class Mail { run(x: string){} }
class Shell { run(x: string){ sink(x); } } // expect: clean
export class C { constructor(private m: Mail){} @Get() h(){ this.m.run(source()); } }
