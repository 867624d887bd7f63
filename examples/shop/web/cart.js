import { formatPrice } from "./prices.js";

export class Cart {
  #items = [];

  add(item) {
    this.#items.push(item);
  }

  describe() {
    return this.#items.map((item) => `${item.name}: ${formatPrice(item.cents)}`).join("\n");
  }
}

const cart = new Cart();
cart.add({ name: "Tea", cents: 450 });
console.log(cart.describe());
