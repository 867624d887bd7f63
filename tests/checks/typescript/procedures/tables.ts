import { graphql } from "graphql";
import { exec } from "child_process";

class Subscription {
  static renew(user: string, command: string) {
    exec(command); // expect: clean
  }
}

export const models = { Subscription, graphql };
