import { Body, Controller, Get, Injectable, Param, Post, Query, Res } from "@nestjs/common";
import { Prisma, PrismaClient } from "@prisma/client";
import { Repository } from "typeorm";

@Injectable()
export class OrderStore {
  private readonly prisma = new PrismaClient();

  constructor(private readonly orders: Repository<unknown>) {}

  async search(term: string) {
    await this.orders.query(term); // expect: sql-injection
    await this.orders.query("SELECT * FROM orders WHERE note = $1", [term]); // expect: clean
    await this.orders.createQueryBuilder("o").where(`o.note = '${term}'`).getMany(); // expect: sql-injection
    await this.orders.createQueryBuilder("o").where("o.note = :term", { term }).getMany(); // expect: clean
    await this.prisma.$queryRawUnsafe(`SELECT * FROM orders WHERE note = '${term}'`); // expect: sql-injection
    await this.prisma.$queryRaw`SELECT * FROM orders WHERE note = ${term}`; // expect: clean
    await this.prisma.$queryRaw(Prisma.sql`SELECT * FROM orders WHERE note = ${term}`); // expect: clean
  }

  async byNumber(id: number) {
    await this.orders.query(`SELECT * FROM orders WHERE id = ${id}`); // expect: clean
  }
}

@Controller("orders")
export class OrderController {
  constructor(private readonly store: OrderStore) {}

  @Get()
  async search(@Query("term") term: string) {
    await this.store.search(term);
  }

  @Get(":id")
  async show(@Param("id") id: string) {
    await this.store.byNumber(+id);
  }

  @Post()
  leave(@Body() form: { next: string }, @Res() out) {
    out.redirect(form.next); // expect: open-redirect
  }
}
