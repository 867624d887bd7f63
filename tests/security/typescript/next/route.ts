import type { NextApiRequest, NextApiResponse } from "next";
import { NextRequest, NextResponse } from "next/server";

export async function GET(incoming: NextRequest) {
  await fetch(incoming.nextUrl.searchParams.get("url")!); // expect: request-forgery
  return NextResponse.redirect(new URL("/login", incoming.url)); // expect: clean
}

export async function POST(incoming: Request) {
  const { next } = await incoming.json();
  await fetch(new Request("https://api.example.com").url); // expect: clean
  return NextResponse.redirect(next); // expect: open-redirect
}

export default function page(q: NextApiRequest, s: NextApiResponse) {
  s.status(200).send(`<p>${q.query.name}</p>`); // expect: xss
  s.status(200).json({ name: q.query.name }); // expect: clean
}

export function middleware(incoming: NextRequest) {
  const login = incoming.nextUrl.clone();
  login.pathname = "/login";
  return NextResponse.redirect(login); // expect: clean
}
