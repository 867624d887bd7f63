/* A module declaration has no code. */
open module shop {
    requires transitive java.sql;
    exports shop.api to shop.web;
    opens shop.model;
    uses shop.api.Pricing;
    provides shop.api.Pricing with shop.model.FlatPricing;
}
